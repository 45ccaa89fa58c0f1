"""Lessons with no model: ways forward, edits, and the ends of a turn."""

import re
from dataclasses import replace

import pytest

from core.messages import Button, Layer, Scope, Unreact
from core.ports import TooHeavy
from core.staff.desk import Flag
from tests.lesson import COURSE, JACKET, OHM, InlinePool, Lesson


async def test_a_right_and_a_wrong_guess_get_the_same_words():
    right, wrong = Lesson("Yes!"), Lesson("No!")
    first, second = await right.says("ohm-1", "8 A?"), await wrong.says("ohm-1", "9 A?")
    assert replace(first, marks=()) == replace(second, marks=())
    assert first.marks[0].mark is second.marks[0].mark


async def test_only_the_first_reply_says_who_is_reading():
    ada = Lesson()
    assert (await ada.says("ohm-1")).text.startswith("I'm an AI tutor.")
    assert "AI tutor" not in (await ada.says("help")).text


async def test_pleading_never_gets_the_same_reply_twice_running():
    ada = Lesson()
    replies = [(await ada.says(text)).text for text in ["ohm-1", *["just tell me"] * 8]]
    assert len(set(replies)) == len(replies)


async def test_failed_tries_bring_a_hint_a_twin_a_ta_and_then_a_pause():
    ada = Lesson()
    await ada.says("ohm-1", "I = 24/3", "1 A", "2 A")
    assert OHM.hints[0] in (await ada.says("4 A")).text
    assert "fully worked" in (await ada.says("5 A")).text
    assert ada.thread.flags == ()
    assert "TA" in (await ada.says("6 A")).text
    assert ada.thread.flags == (Flag.OUT_OF_TRIES,)
    assert "pausing" in (await ada.says("7 A")).text

    during = await ada.says("8 A")
    assert (during.verdict, during.badge, during.layer) == (None, None, Layer.CONCEPT)
    ada.now += 601
    assert (await ada.says("8 A")).badge.scope is Scope.ANSWER


async def test_a_pause_follows_the_student_into_a_new_thread():
    ada = Lesson()
    await ada.says("ohm-1", "I = 24/3", *["1 A"] * 6)
    again = Lesson()
    again.standings = ada.standings
    assert (await again.says("ohm-1", "24/3 = 8 A")).badge is None


async def test_unfinished_work_and_near_misses_cost_no_try():
    ada = Lesson()
    await ada.says("jacket-1", "first 120*0.35 = 42", "ohm-1", "7 A?", "24/3 = 8")
    assert [standing.tries for standing in ada.standings.values()] == [0, 0]


async def test_a_twin_is_worked_in_full_with_other_numbers():
    reply = await Lesson().says("ohm-1", "can I see a similar example?")
    (working,) = re.findall(r"`I = (\d+)/(\d+) = (.+) A`", reply.text)
    volts, ohms, amps = map(float, working)
    assert volts / ohms == amps != 8


async def test_a_hint_that_would_leak_is_passed_over():
    careless = replace(OHM, hints=("The current is 8 A.", "Think of water in a pipe."))
    ada = Lesson(course=replace(COURSE, problems=(careless,)))
    await ada.says("ohm-1")
    assert (await ada.taps(Button.HINT)).text == "Hint: Think of water in a pipe."


async def test_the_calculate_button_works_only_on_a_sound_setup():
    ada = Lesson()
    assert Button.CALCULATE not in (await ada.says("ohm-1", "24*3")).buttons
    assert not (await ada.taps(Button.CALCULATE)).calculation_used
    assert Button.CALCULATE in (await ada.says("24/3")).buttons
    assert (await ada.taps(Button.CALCULATE)).badge.value == "8 A"


async def test_asking_for_a_ta_flags_the_thread():
    ada = Lesson()
    await ada.says("ohm-1")
    await ada.taps(Button.ASK_TA)
    assert ada.thread.flags == (Flag.ASKED,)


async def test_a_suggestion_is_never_evidence_whether_tapped_or_typed():
    suggestion = "Is it I = V/R = 24/3?"
    ada = Lesson({"reply": "What links them?", "suggested_questions": [suggestion]})
    await ada.says("ohm-1")
    assert (await ada.says(suggestion)).layer is Layer.CONCEPT
    await ada.taps(Button.SUGGESTION, suggestion)
    assert (await ada.says("8 A")).badge is None


async def test_the_suggestion_after_a_badge_starts_a_locked_variant():
    ada = Lesson()
    what_if = (await ada.says("ohm-1", "24/3 = 8 A")).suggestions[0]
    assert what_if == "What if V = 48 V?"
    await ada.taps(Button.SUGGESTION, what_if)
    assert (await ada.says("16 A")).badge is None
    assert (await ada.says("48/3 = 16 A")).badge.detail.endswith("ohm-1 (V = 48 V)")


async def test_a_badge_does_not_show_an_earlier_slip():
    reply = await Lesson().says("jacket-1", "120*0.35 = 32\n120-32 = 88", "oops, 78")
    assert reply.badge.detail.startswith("checked against")


async def test_a_solved_equation_comes_with_its_graph():
    ada = Lesson()
    assert (await ada.says("solve 2x + 3 = 11", "2x = 8")).graph is None
    graph = (await ada.says("x = 4")).graph
    assert (graph.curves, graph.marks) == (("2x + 3", "11"), ("4",))


async def test_a_corrected_key_reaches_an_open_thread():
    ada = Lesson(course=replace(COURSE, problems=(replace(OHM, answer="9 A", solution=""),)))
    assert (await ada.says("ohm-1", "24/3 = 8 A")).badge is None
    ada.course = COURSE
    assert (await ada.says("8 A")).badge


async def test_fragments_that_wait_together_are_one_turn():
    ada = Lesson()
    fragments = [ada.message(text) for text in ("ohm-1", "I = 24/3", "= 8 A")]
    reply = await ada.does(*fragments)
    assert (ada.turn.taken, reply.badge.value, reply.react_to) == (3, "8 A", fragments[-1].post)


async def test_an_edit_loses_its_reaction_and_is_judged_afresh():
    ada = Lesson()
    checked = (await ada.says("ohm-1", "24/3 = 8 A")).react_to
    reply = await ada.edits(checked.id, "24/3 = 9 A")
    assert [(u.post, u.scope) for u in ada.turn.outgoing[:-1]] == [(checked, Scope.ANSWER)]
    assert (reply.verdict, reply.react_to) == ("incorrect", None)


async def test_a_deleted_setup_is_no_longer_evidence():
    ada = Lesson()
    await ada.says("ohm-1", "I = V/R")
    assert await ada.edits("2", None) is None
    assert (await ada.says("8 A")).badge is None


async def test_deleting_a_checked_message_only_removes_its_reaction():
    ada = Lesson()
    await ada.says("ohm-1", "24/3 = 8 A")
    await ada.edits("2", None)
    assert [type(sent) for sent in ada.turn.outgoing] == [Unreact]


async def test_an_edit_that_changes_nothing_is_ignored():
    ada = Lesson()
    await ada.says("ohm-1", "24/3 = 8 A")
    await ada.edits("2", "24/3 = 8 A")
    assert ada.turn.outgoing == ()


async def test_empty_and_oversized_messages_are_explained_and_lose_nothing():
    ada = Lesson()
    await ada.says("ohm-1", "I = V/R")
    assert "empty" in (await ada.says("  ")).text
    assert "4000 characters" in (await ada.says("x" * 4001)).text
    assert (await ada.says("8 A")).badge


async def test_maths_that_times_out_is_unclear_costs_no_try_and_is_not_kept():
    class Overloaded(InlinePool):
        async def run(self, job, *arguments):
            if "heavy" in repr(arguments):
                raise TooHeavy
            return job(*arguments)

    ada = Lesson(pool=Overloaded())
    reply = await ada.says("ohm-1", "I = V/R", "heavy 9^9^9")
    assert (reply.verdict, ada.standings["ohm-1"].tries) == ("unclear", 0)
    assert (await ada.says("8 A")).badge


async def test_a_problem_added_to_the_key_reaches_the_thread_that_it_came_from():
    ada = Lesson(course=replace(COURSE, problems=()))
    assert (await ada.says(JACKET.text, "120*0.65 = 78")).badge is None
    ada.course = COURSE
    assert (await ada.says("78")).badge.scope is Scope.ANSWER


@pytest.mark.parametrize(
    ("problem", "guess"),
    [("solve x^2 - 7x + 12 = 0", "is it {}?"), ("ohm-1", "i got {}"), ("解 2x + 3 = 7", "是{}嗎")],
)
async def test_a_guess_gets_the_same_words_when_the_problem_has_its_number(problem, guess):
    replies = {(await Lesson().says(problem, guess.format(n))).text for n in (2, 3, 5)}
    assert len(replies) == 1


async def test_a_chinese_badge_joins_its_roots_in_chinese():
    reply = await Lesson().says("解方程式 x^2-5x+6=0", "(x-2)(x-3)=0", "x=2 或 x=3")
    assert reply.badge.text.endswith("x = 2 或 x = 3")


async def test_a_marked_id_names_a_problem_even_with_no_digit():
    ada = Lesson(course=replace(COURSE, problems=(OHM, replace(COURSE.problems[1], id="折扣一"))))
    assert (await ada.says("ohm-1", "#折扣一")).problem_id == "折扣一"
