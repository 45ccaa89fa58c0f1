import re
from dataclasses import replace

import pytest

from core.catalogue import catalogue, languages, say
from core.course import Course, Entry, Mistake
from core.courses.check import slips_in
from core.guard import Secret, Watch, objection
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.staff.report import as_table, as_text, report
from core.teaching.misconceptions.table import Reach, rules, table
from core.teaching.misconceptions.trial import Trial, kind_shown
from tests.cases import each_case
from tests.lesson import JACKET, OHM, Lesson

DISCOUNT = Mistake("42", "gave the discount", "Is that what you save, or what you pay?")


def course_of(entry, **changes):
    return Course("maths", "Maths", problems=(replace(entry, **changes),))


def counted(lesson):
    return {kind for standing in lesson.standings.values() for kind in standing.mistakes}


@each_case("misconceptions.jsonl")
async def test_a_wrong_line_is_named_for_its_misconception_and_a_slip_is_not(case):
    key = {name: case[name] for name in ("answer", "givens", "solution") if name in case}
    ada = Lesson(course=course_of(Entry("p-1", case["problem"], **key)) if key else Course("", ""))
    reply = await ada.says(case["problem"], *case["says"])
    assert reply.verdict == "incorrect"
    assert counted(ada) & table().keys() == {case["named"]} - {None}
    assert not case["named"] or say(reply.language, f"misconception.{case['named']}") in reply.text


def test_each_rule_uses_only_the_letters_that_it_finds():
    for rule in (rule for scope in Reach for rule in rules(scope)):
        assert free_symbols(rule.outcome) <= free_symbols(rule.pattern), rule.kind
    assert all(row.keys() <= {*Reach, "is_broad"} for row in table().values())


@pytest.mark.parametrize("language", languages())
def test_each_has_a_name_and_a_question_that_the_guard_lets_through(language):
    words = catalogue(language)
    assert {f"mistake.{kind}" for kind in table()} <= words.keys()
    questions = [words[f"misconception.{kind}"][0] for kind in table()]
    assert not re.search(r"\d", "".join(questions))
    secrets = tuple(Secret(answer, "") for answer in ("1", "2"))
    watch = Watch(secrets, claim_unconfirmed=True, is_locked=True)
    assert [question for question in questions if objection(question, watch)] == []


def test_none_is_named_when_rivals_fit():
    def named(before, after):
        return kind_shown([[Trial(parse(before), [parse(after)], (Reach.LINE,))]])

    assert named("5 + 2 × 3^2", "5 + 6^2") == "order-of-operations"
    assert named("sqrt(16 + 20)", "18") == "root-as-half"
    assert named("sqrt(4 + 4)", "4") is None  # half of the sum, and the sum of the roots


async def test_a_guess_is_never_told_how_it_stands_to_the_answer():
    for guess in ("the answer is 156", "the answer is 120 × 1.3 = 5", "the answer is 1/78"):
        ada = Lesson(course=course_of(JACKET, mistakes=(Mistake("156", "doubled", "Twice?"),)))
        reply = await ada.says("jacket-1", guess)
        assert counted(ada) <= {"arithmetic", "set-up"} and "Twice?" not in reply.text


async def test_a_long_line_is_marked_without_a_name():
    ada = Lesson()
    problem = " + ".join(f"{n}(x + {n + 1})" for n in range(2, 11))
    assert (await ada.says(f"Expand {problem}", "54x + 63")).verdict == "incorrect"
    assert counted(ada) == {"arithmetic"}


async def test_the_model_is_told_the_misconception():
    ada = Lesson("What could you do first?", "What does the three multiply?")
    await ada.says("Solve 3(x + 4) = 27", "3x + 4 = 27")
    assert "bracket half expanded" in ada.model.requests[-1].turn[0].text


@pytest.mark.parametrize(
    ("entry", "wrong", "says"),
    [
        (JACKET, "$42", "the answer is 120 × 0.35 = 42"),
        (OHM, "0.13 A", "I = 3/24 = 0.125 A"),
        (OHM, "125 mA", "I = 3/24 = 0.125 A"),
        (Entry("e-1", "Expand (x + 5)^2", "x^2 + 10x + 25"), "25 + x^2", "x² + 25"),
        (Entry("e-2", "Solve 3(x + 4) = 27", "x = 5"), "3x + 4 = 27", "4 + 3x = 27"),
        (
            Entry("e-3", "Which is a vector?", "B", options=("speed", "velocity", "mass")),
            "A",
            "my answer is A, because it tells you how fast something is moving",
        ),
    ],
)
async def test_a_teachers_mistake_comes_before_the_table(entry, wrong, says):
    course = course_of(entry, mistakes=(replace(DISCOUNT, answer=wrong),))
    ada = Lesson(course=course)
    assert (await ada.says(entry.id, says)).text.endswith(DISCOUNT.ask)
    assert counted(ada) == {DISCOUNT.name}
    assert slips_in([((), course.problems[0])]) == []


async def test_a_teachers_words_that_hold_the_answer_reach_nobody_but_staff():
    telling = Mistake("42", "42 for 78", "Shouldn't the answer be 78?")
    ada = Lesson("What is asked?", "Is that all?", course=course_of(JACKET, mistakes=(telling,)))
    await ada.says("jacket-1", "the answer is 120 × 0.35 = 42")
    assert "78" not in ada.model.requests[-1].turn[0].text
    assert counted(ada) == {telling.name} and telling.name in ada.turn.note.remark


def test_course_check_finds_a_mistake_that_is_right_or_tells_or_cannot_be_read():
    listed = (
        Mistake("42"),
        Mistake("$78.00", "right"),
        Mistake("85", ask="Is the answer not 78?"),
        Mistake(")(", "unreadable"),
    )
    flaws = slips_in([((), replace(JACKET, mistakes=listed))])
    assert [flaw.place[1:] for flaw in flaws] == [(1, "answer"), (2, "ask"), (3, "answer")]


async def test_the_report_counts_them_by_name_in_the_courses_language():
    course = replace(course_of(JACKET, mistakes=(DISCOUNT,)), language="zh-TW")
    ada, ben = Lesson(course=course), Lesson(course=course)
    await ada.says("Solve 3(x + 4) = 27", "3x + 4 = 27")
    await ben.says("Expand 2(y + 7)", "2y + 7", "jacket-1", "the answer is 120 × 0.35 = 42")
    found = report(course, [ada.standings, ben.standings], ada.now)
    assert as_text(found).endswith("• 括號只展開一部分：2 次\n• gave the discount：1 次")
    assert as_table(found)[0][-2:] == ["括號只展開一部分", "gave the discount"]
