"""A photo's reading is shown back whatever it holds, and never goes without a word."""

import pytest

from core.conditions import Conditions
from core.messages import Act, Button, Message
from tests.lesson import WITH_TAS, Lesson

SET_ASIDE = "set it aside"


async def waiting_to_confirm():
    ada = Lesson(course=WITH_TAS)
    await ada.says("ohm-1")
    await ada.photographs("I = 24/3", "I = 8 A")
    return ada


@pytest.mark.parametrize("wrong_tries", [0, 6])
@pytest.mark.parametrize("line", ["{} A", "the answer is {} amps", "I = R/V = {} A", "24/3 = {} A"])
async def test_a_right_and_a_wrong_photo_get_the_same_reply(line, wrong_tries):
    replies = []
    for value in (8, 9):
        ada = Lesson()
        last = await ada.says("ohm-1", *(f"24/3 = {11 + n} A" for n in range(wrong_tries)))
        assert ("pausing" in last.text) == bool(wrong_tries)
        reply = await ada.photographs(line.format(value))
        assert f"`{line.format(value)}`" in reply.text
        assert reply.buttons == (Button.CONFIRM_PHOTO,)
        replies.append(repr(reply).replace(line.format(value), ""))
    assert replies[0] == replies[1]


async def test_confirming_a_photo_does_not_get_round_a_pause():
    ada = Lesson()
    await ada.says("ohm-1", *(f"24/3 = {11 + n} A" for n in range(6)))
    await ada.photographs("24/3 = 8 A")
    reply = await ada.says("yes")
    assert (reply.verdict, reply.badge) == (None, None)


@pytest.mark.parametrize(
    "yes",
    [
        *("yes please", "Yes it is!", "yep, that’s what I wrote", "looks good, thanks", "ok", "👍"),
        *(
            "that's it",
            "yeah that is correct",
            "對啊",
            "對，沒錯",
            "是的，謝謝",
            "嗯嗯",
            "對 就是這樣",
        ),
    ],
)
async def test_a_yes_in_ordinary_words_confirms_the_reading(yes):
    reply = await (await waiting_to_confirm()).says(yes)
    assert reply.badge.value == "8 A"
    assert SET_ASIDE not in reply.text


@pytest.mark.parametrize(
    "other",
    [
        *("no", "that's not right", "yes but the last line is wrong", "yes, 9 A", "y = 3", "what?"),
        *("不對", "對嗎？", "對不起", "對，可是第二行錯了"),
    ],
)
async def test_any_other_message_drops_the_reading_and_says_so_once(other):
    ada = await waiting_to_confirm()
    for is_told, reply in ((True, await ada.says(other)), (False, await ada.says("yes"))):
        assert (SET_ASIDE in reply.text or "沒有採用" in reply.text) == is_told
        assert reply.badge is None


async def test_a_button_or_another_photo_drops_the_reading_and_says_so():
    ada = await waiting_to_confirm()
    assert SET_ASIDE in (await ada.photographs("I = V/R")).text
    assert SET_ASIDE in (await ada.taps(Button.HINT)).text
    assert "No photo is waiting" in (await ada.taps(Button.CONFIRM_PHOTO)).text


@pytest.mark.parametrize("busy", [Conditions(is_too_fast=True), Conditions(closed_until=2e9)])
async def test_a_yes_that_must_be_sent_again_still_confirms(busy):
    ada = await waiting_to_confirm()
    ada.conditions = busy
    assert "again" in (await ada.says("yes")).text
    ada.conditions = Conditions()
    assert (await ada.says("yes")).badge


async def test_a_caption_is_not_cut_to_make_room_for_the_reading():
    reply = await Lesson().photographs("I = 24/3", caption="a" * 3999)
    assert "longer than I can read" in reply.text


@pytest.mark.parametrize("in_chat", [True, False])
async def test_student_and_ta_both_learn_that_a_photo_was_not_passed_on(in_chat):
    ada = Lesson(course=WITH_TAS)
    await ada.says("ohm-1")
    await ada.ta(Act.TAKE_OVER)
    photo = {"text": "like this?", "photos": ("photo",)}
    reply = await ada.does(ada.message(**photo) if in_chat else Message("web", **photo))
    assert "not photos" in reply.text
    assert "gone to them" not in reply.text
    assert ada.turn.note.student_said == "like this?\n(A photo, which is not shown here.)"


async def test_a_yes_to_a_ta_reaches_them_as_a_yes():
    ada = await waiting_to_confirm()
    await ada.ta(Act.TAKE_OVER)
    assert SET_ASIDE in (await ada.says("yes")).text
    assert ada.turn.note.student_said == "yes"
