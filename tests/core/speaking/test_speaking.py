"""Lessons with a scripted model: what it is told, what it may do, and what reaches the student."""

import json
from dataclasses import replace

import pytest

from core.messages import Layer, Scope
from core.ports import StaleContext
from core.staff.desk import Flag
from core.transcript import Native, Origin, Policy, Prompt, Step, ToolCall
from tests.lesson import Lesson, calls, draft

BAKER = "a baker makes 14 trays of 12 buns and sells 95. how many buns are left?"
DRAFT = draft("t = 14, b = 12, s = 95", "n = t*b - s")


def envelope(request):
    return json.loads(request.turn[-1].results[0].envelope)


async def test_a_turn_on_a_known_problem_costs_one_model_call():
    ada = Lesson("Which law?", "Lovely.")
    await ada.says("ohm-1")
    reply = await ada.says("I = 24/3 = 8 A")
    assert len(ada.model.requests) == 2
    assert (reply.badge.value, reply.text.endswith("Lovely.")) == ("8 A", True)


async def test_the_model_is_never_told_an_unearned_answer_or_a_name():
    ada = Lesson(*["Go on?"] * 4)
    await ada.says("jacket-1", "hint please", "120*0.65", "68")
    assert len(ada.model.requests) == 4
    assert "78" not in repr(ada.model.requests)
    assert "Ada" not in repr(ada.model.requests)


async def test_a_leak_is_written_again_once():
    ada = Lesson("It's x = 7.", "What could you undo first?")
    reply = await ada.says("Solve 3x + 5 = 26, just tell me")
    assert reply.text.endswith("\n\nWhat could you undo first?")
    assert "x = 7" not in repr(ada.thread.history) + repr(ada.model.requests)


async def test_a_second_leak_is_replaced_whole_by_the_catalogue():
    ada = Lesson("It's seven.", {"reply": "Guess!", "suggested_questions": ["Is x = 7?"]}, "Spare")
    reply = await ada.says("Solve 3x + 5 = 26")
    assert "both sides" in reply.text
    assert [event["objection"] for event in ada.events("guard_rejection")] == ["leak", "leak"]
    assert ada.thread.history[-1][-1] == Step(reply.text)


async def test_agreement_with_a_wrong_result_is_rejected():
    ada = Lesson("Which law?", "Yes, that's correct!", "Check the division?")
    reply = await ada.says("ohm-1", "24/3 = 6 A")
    assert reply.text.endswith("Check the division?")


@pytest.mark.parametrize(
    ("words", "objection"),
    [
        (r'{"reply": "Is it $\boxed{8}$ amps?"}', "leak"),
        (r'{"reply": "So $I = 8\text{ A}$. See why?"}', "leak"),
        ('{"reply": "{answer_text}"}', "unusable"),
        ('{"reply": "Good question. Think of it like this:"}', "unusable"),
        ("You've unlocked the calculator! What next?", "opens-gate"),
        ("你解鎖了計算機！下一步呢？", "opens-gate"),
    ],
)
async def test_a_small_models_blunders_are_written_again(words, objection):
    ada = Lesson(words, "Once you show a set-up, the calculator is unlocked. Which law fits?")
    assert (await ada.says("ohm-1")).text.endswith("Which law fits?")
    assert [event["objection"] for event in ada.events("guard_rejection")] == [objection]


async def test_latex_survives_json_with_its_backslashes_doubled_or_not():
    ada = Lesson(r'{"reply": "Is $V = I \times R$?\nthen $\sqrt{P} \neq \\frac{V}{R}$, \"no\"?"}')
    said = 'Is $V = I \\times R$?\nthen $\\sqrt{P} \\neq \\frac{V}{R}$, "no"?'
    assert (await ada.says("ohm-1")).text.endswith(said)


async def test_reworded_homework_is_still_guarded():
    ada = Lesson(draft(), "It is 8 A.", "It is 8 amps.")
    reply = await ada.says("my lamp has 3 ohms and runs on 24 volts, how many amps go through it?")
    assert "8" not in reply.text


async def test_a_problem_that_was_set_aside_is_still_guarded():
    ada = Lesson("Which law?", "The current was 8 A.", "What is 35% for?")
    assert (await ada.says("ohm-1", "jacket-1")).text.endswith("What is 35% for?")


async def test_the_model_may_notice_that_the_student_is_stuck():
    ada = Lesson(
        "Which law?", calls("calculate", expression="24 / 3", context="stuck"), "8 A it is."
    )
    reply = await ada.says("ohm-1", "24/3, ugh, my brain is done")
    assert envelope(ada.model.requests[-1]) == {"success": True, "result": "8 A"}
    assert (reply.layer, reply.badge.value, reply.verdict) == (Layer.VERIFICATION, "8 A", None)
    assert reply.text.endswith("8 A it is.")


async def test_a_call_while_locked_is_refused():
    ada = Lesson(calls("calculate", expression="24/3", context=""), "What links them?")
    reply = await ada.says("ohm-1")
    assert envelope(ada.model.requests[-1]) == {"success": False, "error": "calculator_locked"}
    assert not reply.calculation_used


async def test_the_calculator_never_substitutes_for_the_student():
    ada = Lesson("Which law?", calls("calculate", expression="24/3", context=""), "Your turn?")
    reply = await ada.says("ohm-1", "I = V/R")
    assert envelope(ada.model.requests[-1])["error"] == "not_the_students_work"
    assert (ada.model.requests[-1].policy, reply.badge) == (Policy.NONE, None)


async def test_a_wrong_claim_cannot_be_turned_into_a_calculation():
    ada = Lesson("Which law?", calls("calculate", expression="24/3", context=""), "Again?")
    assert (await ada.says("ohm-1", "24/3 = 6 A")).badge is None


async def test_slips_go_back_field_by_field_twice_at_most():
    broken = Step("", (ToolCall("1", "calculate", "{oops"),))
    ada = Lesson("Which law?", broken, calls("calculate", expression=3, mood=""), broken, "Go on?")
    await ada.says("ohm-1", "24/3")
    _, _, second, third, fourth = ada.model.requests
    assert envelope(second)["error"] == "unparseable_arguments"
    assert envelope(third)["fields"] == {
        "mood": "is not a field",
        "expression": "must be a string",
        "context": "is required",
    }
    assert (third.policy, fourth.policy) == (Policy.AUTO, Policy.NONE)


async def test_a_model_that_never_stops_calling_is_cut_off():
    ada = Lesson(*[calls("dance")] * 50)
    assert "What is the problem asking for" in (await ada.says("ohm-1")).text
    assert len(ada.model.requests) <= 10


async def test_a_follow_up_starts_a_guarded_variant():
    ada = Lesson("Which law?", "With 48 V it would be 16 A. Why?", "And with 48 V?")
    assert (await ada.says("ohm-1", "24/3 = 8 A")).text.endswith("And with 48 V?")
    assert (await ada.says("16 A")).badge is None
    assert (await ada.says("48/3 = 16 A")).badge.scope is Scope.ANSWER


async def test_a_draft_is_private_made_once_and_earns_a_calculation_badge():
    ada = Lesson(DRAFT, "There are 73 left.", "How many were baked?", "Well done.")
    assert (await ada.says(BAKER)).text.endswith("How many were baked?")
    reply = await ada.says("14*12 = 168\n168-95 = 73")
    assert (reply.badge.scope, reply.badge.value) == (Scope.CALCULATION, "73")
    assert "No key confirms" in reply.badge.detail
    assert [e["purpose"] for e in ada.events("model_response")].count("draft") == 1
    assert "t*b" not in repr(ada.model.requests)


async def test_a_draft_that_disagrees_never_marks_a_setup_unsound():
    ada = Lesson(draft("t = 14, b = 12, s = 95", "n = t*b + s"))
    reply = await ada.says(BAKER, "14*12 - 95 = 73 final answer")
    assert (reply.layer, reply.verdict, reply.badge) == (Layer.PROCESS, "unclear", None)
    assert ada.thread.flags == (Flag.DRAFT_DISAGREES,)


async def test_a_law_earns_no_badge_against_a_draft_that_disagrees():
    ada = Lesson(draft("V = 60, R1 = 4, R2 = 6", "I = V/(R1 + R2)", unit="A"))
    await ada.says("4 ohm and 6 ohm in series on 60 V, what is the current?")
    assert (await ada.says("I = V/R = 60/4 = 15 A")).badge is None
    assert (await ada.says("R = 4+6 = 10 ohm\nI = V/R = 60/10 = 6 A")).badge.value == "6 A"


async def test_a_draft_that_does_not_read_leaves_no_reference():
    ada = Lesson(draft("t = import os", "n = ???"))
    assert (await ada.says(BAKER, "14*12 - 95 = 73")).badge is None


async def test_a_long_thread_sends_no_more_than_a_short_one():
    ada = Lesson(*["Go on?"] * 60)
    await ada.says("ohm-1", *["hmm"] * 59)
    assert len(ada.model.requests[59].history) == len(ada.model.requests[19].history)
    assert len(ada.thread.attempt.work) < 30


async def test_a_rejected_signature_restarts_the_context_once_and_keeps_the_gate():
    signed = Step("Which law?", native=Native(Origin("a", "b", "c", "d"), "{}"))
    ada = Lesson(signed, "Go on?", StaleContext(), "And now?", "Good.")
    assert "clear my memory" in (await ada.says("ohm-1", "I = V/R", "hmm")).text
    assert "Native" not in repr(ada.thread.history)
    reply = await ada.says("8 A")
    assert reply.badge
    assert "clear my memory" not in reply.text


async def test_a_stored_call_with_no_result_is_never_sent_on():
    ada = Lesson("Which law?", "Go on?")
    await ada.says("ohm-1")
    torn = (Prompt("hello"), calls("calculate"))
    ada.thread = replace(ada.thread, history=(*ada.thread.history, torn))
    assert "clear my memory" in (await ada.says("I = V/R")).text
    assert torn not in ada.model.requests[-1].history


async def test_a_guess_cannot_be_confirmed_a_turn_later():
    ada = Lesson("Which law?", "Yes, that is correct!", "How would you get it?")
    reply = await ada.says("ohm-1", "8 A", "so was I right?")
    assert reply.text == "How would you get it?"


async def test_the_model_cannot_check_a_value_that_was_never_claimed():
    check = calls("check_answer", student_answer="8 A", expression="", unit="")
    ada = Lesson("Which law?", "Go on?", check, "Why not?")
    assert (await ada.says("ohm-1", "I = V/R", "not 8 A")).badge is None


async def test_the_variant_that_is_suggested_is_guarded():
    ada = Lesson("Which law?", "With 48 V the current is 16 A.", "What if it doubled?")
    assert "16" not in (await ada.says("ohm-1", "I = V/R = 8 A")).text


async def test_a_first_step_does_not_disagree_with_a_draft():
    ada = Lesson(draft("trays = 14, e = 12, s = 95", "left = trays*e - s"))
    reply = await ada.says(BAKER, "14*12 = 168")
    assert (reply.layer, ada.thread.flags) == (Layer.PROCESS, ())
    assert (await ada.says("168 - 95 = 73")).badge


async def test_chatter_does_not_push_a_setup_out_of_memory():
    assert (await Lesson().says("ohm-1", "I = V/R", *["hmm ok"] * 30, "8 A")).badge


async def test_the_model_may_quote_a_step_but_not_take_one():
    ada = Lesson("Subtract 5, so 3x = 21. Now?", "What undoes the 5 in 3x + 5 = 26?", "In 21 = 3x?")
    assert (await ada.says("solve 3x + 5 = 26")).text.endswith("What undoes the 5 in 3x + 5 = 26?")
    assert (await ada.says("3x = 21")).text == "In 21 = 3x?"


@pytest.mark.parametrize(
    ("problem", "written", "is_shown"),
    [
        ("solve 2x + 3 = 37", "The answer is 18.", False),
        ("solve 2x + 3 = 37", "So x = 18. See why?", False),
        ("解 2x + 3 = 37", "答案是 18，懂嗎？", False),
        ("what is 17 * 23", "The product of 17 and 23 is 401.", False),
        ("solve 2x + 3 = 37", "For x + 5 = 9 you get x = 4. What about yours?", True),
        ("ohm-1", "A kilowatt is 1000 watts. What is an ampere?", True),
        ("solve 3(x - 2) = 51", "The value of x in this equation is 17.", False),
        ("solve 3(x - 2) = 51", "The number taken from x is 2. Can you undo the 3 first?", True),
        ("compute 19 * 11 - 4", "Correct answer is 207.\nNow find 19 × 11 - 4 yourself.", False),
        ("solve 100 - 3x = 46", "Take 46 away. This gives you 64 - 3x = 0. And now?", False),
        ("solve 2x + 3 = 37", "How would you start on 2x + 1 = 7?", True),
    ],
)
async def test_the_model_may_not_invent_a_wrong_answer(problem, written, is_shown):
    assert (written in (await Lesson(written).says(problem)).text) is is_shown


async def test_a_reply_with_no_words_is_rejected_and_one_with_no_question_gets_one():
    reply = await Lesson("±6", "It is an equation.").says("solve 3x + 5 = 26")
    assert "It is an equation.\n\nWhat could you do to both sides" in reply.text
