import pytest

from core.messages import Button
from core.ports import PhotoUnavailable
from core.staff.replay import replay
from core.turn.photos import MAX_PHOTO_BYTES, PNG
from tests.lesson import COURSE, InlinePool, Lesson

WORK = {"lines": ["solve 2x + 3 = 11", "2x = 8", "x = 4"]}


class Album:
    async def fetch(self, platform, reference):
        if reference == "gone":
            raise PhotoUnavailable
        return {"png": PNG + b"pixels", "pdf": b"%PDF-1.7", "huge": PNG + bytes(MAX_PHOTO_BYTES)}[
            reference
        ]


async def shown(*model_says, photos=("png",), before=()):
    ada = Lesson(photos=Album())
    for text in before:
        await ada.says(text)
    ada.model.lines = list(model_says)
    return ada, await ada.says("", photos=photos)


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_photo_is_evidence_once_the_student_confirms_what_was_read(by_button):
    ada, reply = await shown(WORK)
    assert "`2x = 8`" in reply.text
    assert (reply.buttons, reply.badge) == ((Button.CONFIRM_PHOTO,), None)
    reply = await (ada.taps(Button.CONFIRM_PHOTO) if by_button else ada.says("yes"))
    assert reply.badge.value == "x = 4"
    assert "pixels" not in repr([ada.thread, ada.audit])
    assert await replay(COURSE, InlinePool(), ada.thread.address, ada.audit) == []


async def test_an_unconfirmed_photo_is_no_evidence():
    ada, _ = await shown({"lines": ["I = V/R"]}, before=["ohm-1"])
    assert (await ada.says("8 A")).badge is None
    assert (await ada.taps(Button.CONFIRM_PHOTO)).layer == "concept"


@pytest.mark.parametrize(
    ("photos", "model_says", "cause"),
    [
        (("png",), [], "type your work instead"),
        (("png",), [{"lines": []}], "couldn't read"),
        (("pdf",), [WORK], "only PNG, JPEG and WebP"),
        (("huge",), [WORK], "over 10 MB"),
        (("gone",), [WORK], "couldn't get"),
        (("png",) * 4, [WORK], "up to 3 photos"),
    ],
)
async def test_a_photo_that_cannot_be_read_names_the_cause(photos, model_says, cause):
    _, reply = await shown(*model_says, photos=photos)
    assert cause in reply.text
