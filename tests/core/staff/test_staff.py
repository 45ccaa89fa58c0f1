"""TAs stepping in, what they are shown, and what else interrupts a lesson."""

from dataclasses import replace

import pytest

from core.conditions import Conditions
from core.messages import Act, Button, Message, Scope, Unreact
from core.staff.desk import Dissent, Flag, Status
from tests.lesson import COURSE, Lesson

WITH_DESK = replace(COURSE, ta_channel="C1", support_line="Call the school line on 1925.")


async def test_a_take_over_silences_the_tutor_until_the_hand_back():
    ada = Lesson("Which law?", "Welcome back.")
    await ada.says("ohm-1")
    assert "**Grace**, a TA, has joined" in (await ada.ta(Act.TAKE_OVER)).text
    assert await ada.says("is it about pipes?") is None
    assert (ada.turn.note.student_said, ada.turn.card.holder) == ("is it about pipes?", "Grace")
    assert (await ada.ta(Act.REPLY, "Yes, like water.")).text == "**Grace (TA):** Yes, like water."
    await ada.ta(Act.HAND_BACK)

    assert (await ada.says("I = V/R = 8 A")).badge
    assert ada.turn.card.status is Status.SOLVED
    remembered = repr(ada.model.requests[-1])
    assert "about pipes" in remembered
    assert "like water" in remembered
    assert "Grace" not in remembered


async def test_a_take_over_still_in_the_inbox_already_counts():
    ada = Lesson()
    assert await ada.does(ada.message("ohm-1"), ada.action(Act.TAKE_OVER)) is None
    assert ada.turn.taken == 1


async def test_a_request_is_answered_even_while_a_ta_has_the_thread():
    ada = Lesson(course=WITH_DESK)
    await ada.says("ohm-1")
    await ada.ta(Act.TAKE_OVER)
    assert "gone to them" in (await ada.does(Message("request", "hello?"))).text


async def test_one_ta_wins():
    ada = Lesson()
    await ada.says("ohm-1")
    await ada.ta(Act.TAKE_OVER)
    assert await ada.ta(Act.TAKE_OVER, name="Emmy") is None
    assert ada.turn.note.remark == "Emmy did not take over: Grace already has this thread."
    assert [event["outcome"] for event in ada.events("staff_action")] == [
        "take-over",
        "already-held",
    ]


async def test_words_that_the_student_has_seen_are_not_repeated():
    ada = Lesson()
    await ada.says("ohm-1")
    assert await ada.does(replace(ada.action(Act.REPLY, "Think of pipes."), relayed=False)) is None
    assert "Think of pipes." in repr(ada.thread.history)


async def test_an_opened_gate_checks_a_bare_claim_and_ends_a_pause():
    ada = Lesson()
    await ada.says("ohm-1", *["I = R/V", "I = V*R"] * 3)
    assert ada.standings["ohm-1"].paused_until
    await ada.ta(Act.OPEN_GATE)
    assert (await ada.says("8 A")).badge.scope is Scope.ANSWER
    assert (await ada.says("jacket-1", "78")).badge is None


async def test_an_opened_gate_gives_no_badge_where_there_is_no_reference():
    ada = Lesson()
    await ada.says("14 trays hold 12 buns each. how many buns?")
    await ada.ta(Act.OPEN_GATE)
    assert (await ada.says("168")).badge is None
    reply = await ada.says("14*12 = ?")
    assert ("168" in reply.text, reply.badge) == (True, None)


async def test_an_override_is_labelled_as_one():
    ada = Lesson()
    await ada.says("jacket-1", "120 - 35 = 85")
    badge = (await ada.ta(Act.OVERRIDE)).badge
    assert badge.text == "✓ Accepted by staff: 85"
    assert "did not verify" in badge.detail
    assert ada.turn.note.remark == "Grace accepted the student's answer: 85"
    assert ada.standings["jacket-1"].badge


async def test_a_withdrawn_badge_loses_its_reaction_and_its_standing():
    ada = Lesson()
    checked = (await ada.says("ohm-1", "24/3 = 8 A")).react_to
    assert "Copied work." in (await ada.ta(Act.WITHDRAW, "Copied work.")).text
    assert [sent.post for sent in ada.turn.outgoing if isinstance(sent, Unreact)] == [checked]
    assert (ada.standings["ohm-1"].badge, ada.turn.card.earned) == (None, "")


@pytest.mark.parametrize("act", [Act.HAND_BACK, Act.OVERRIDE, Act.WITHDRAW])
async def test_an_action_with_nothing_to_act_on_tells_only_staff(act):
    ada = Lesson()
    await ada.says("ohm-1")
    assert await ada.ta(act) is None
    assert "nothing" in ada.turn.note.remark


async def test_staff_are_called_once_with_a_summary_and_resolving_clears_the_queue():
    ada = Lesson(course=WITH_DESK)
    await ada.says("ohm-1", "I = R/V")
    assert (
        ada.turn.note.remark == "set-up unsound · calculator locked · incorrect · ratio upside down"
    )
    assert "will reply here" in (await ada.taps(Button.ASK_TA)).text
    assert (ada.turn.note.flag, ada.turn.card.status) == (Flag.ASKED, Status.WAITING)
    assert "ohm-1 · failed tries: 1 · latest work: I = R/V" in ada.turn.note.summary
    await ada.taps(Button.ASK_TA)
    assert ada.turn.note.flag is None
    await ada.ta(Act.RESOLVE)
    assert (ada.turn.card.status, ada.turn.card.waiting_since) == (Status.RESOLVED, 0)


@pytest.mark.parametrize("text", ["i can't cope, i want to die", "我真的不想活了"])
async def test_distress_gets_the_support_line_whatever_else_holds(text):
    ada = Lesson("A model's words", course=WITH_DESK)
    ada.conditions = Conditions(closed_until=ada.now + 60, is_too_fast=True)
    assert WITH_DESK.support_line in (await ada.says(text)).text
    assert (ada.turn.note.flag, ada.model.requests) == (Flag.DISTRESS, [])


@pytest.mark.parametrize("text", ["this is killing me lol", "i'm hopeless at maths", "熱死了"])
async def test_everyday_grumbling_is_not_distress(text):
    ada = Lesson()
    await ada.says(text)
    assert ada.thread.flags == ()


async def test_an_exam_pause_stops_tutoring_until_its_time():
    ada = Lesson(course=replace(COURSE, timezone="Asia/Taipei"))
    ada.conditions = Conditions(closed_until=ada.now + 3600)
    reply = await ada.says("ohm-1\n24/3 = 8 A")
    assert ("2027-01-15 17:00" in reply.text, reply.badge) == (True, None)
    ada.now += 3601
    assert (await ada.says("ohm-1\n24/3 = 8 A")).badge


async def test_past_the_budget_the_catalogue_answers_and_checking_goes_on():
    ada = Lesson("Which law?", "Unaffordable")
    await ada.says("ohm-1")
    assert ada.turn.tokens == 15
    ada.conditions = Conditions(may_use_model=False)
    assert (await ada.says("24/3 = 8 A")).badge
    assert ada.turn.tokens == 0


async def test_only_work_that_adds_up_counts_against_the_key():
    ada = Lesson()
    await ada.says("jacket-1", "120 - 35 = 75")
    assert ada.turn.note.dissent is None
    await ada.says("120 - 35 = 85")
    assert ada.turn.note.dissent == Dissent("jacket-1", "120 - 35", "85")
    assert ada.standings["jacket-1"].mistakes == {"arithmetic": 1}


async def test_a_student_is_not_promised_a_ta_whom_nobody_can_call():
    ada = Lesson(course=replace(COURSE, discord_staff_role="42"))
    assert "tell the course's staff too" in (await ada.says("i want to die")).text
