"""Each kind of answer, from a key as a busy teacher types it."""

import random

import pytest

from core.checking.answers import check
from core.course import Course, Entry
from core.courses.check import errors_in
from core.guard import leaks
from core.problem import Problem
from core.problems.plan import plan_of
from tests.lesson import Lesson

VECTOR = "Which of these is a vector? A) mass B) speed C) velocity D) energy"
BOX = "A 4 kg box is pushed with a net force of 20 N. Find its acceleration."
BOX_OPTIONS = ("0.2 m/s^2", "5 m/s^2", "16 m/s^2")
TRIANGLE = "A triangle has sides of 5 cm, 5 cm and 8 cm. What kind of triangle is it?"
CAGE = "雞兔同籠，共有35個頭、94隻腳，雞和兔各有幾隻？"
FILM = "A film starts at 7:45 pm and lasts 130 minutes. When does it end?"
CLASS = "A class has 12 boys and 18 girls. Write the ratio of boys to girls."
SHARE = "Divide 47 by 5. Give the quotient and the remainder."
BURN = "Balance the equation: C3H8 + O2 -> CO2 + H2O"
SORT = "Put 1/2, 1/4 and 1/3 in order, smallest first."
SHOW = "Show that (n+1)^2 - n^2 = 2n + 1"
MEET = "Find where y = x + 2 meets y = x^2 - 4."
ARROWS = "Given a = 2i - j and b = i + 4j, find 3a - 2b."
DISC = "A disc has radius 6.3 cm. Find its area."


async def after(text, answer, *messages, **keys):
    """The reply to the last message."""
    lesson = Lesson(course=Course("c", "C", problems=(Entry("hw-1", text, answer, **keys),)))
    for message in ("hw-1", *messages):
        reply = await lesson.says(message)
    return reply


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        (VECTOR, "c", "Choice"),
        (VECTOR, "Velocity", "Choice"),
        (VECTOR, "(C) velocity", "Choice"),
        ("Which is a vector?\n(a) mass\n(b) velocity", "b", "Choice"),
        ("哪個是向量？（Ａ）質量（Ｂ）速度", "B", "Choice"),
        ("Which is a vector? ① mass ② velocity", "velocity", "Choice"),
        ("It takes 4 s to reach 12 m/s. Find (a) a, (b) s.", "(a) 3 (b) 24", "Labelled"),
        (TRIANGLE, "Isosceles triangle", "Words"),
        ("Is 131 a term of 4n + 7?", "Yes, the 31st", "Words"),
        ("Simplify x^2y/x", "xy", "Expression"),
        ("How many 42-seat buses carry 230?", "6 buses", "Value"),
        (CAGE, "雞23隻，兔12隻", "Labelled"),
        ("Share $60 as 2:3 between two friends.", "$24 and $36", "Several"),
        (CLASS, "2 : 3", "Ratio"),
        ("The ratio of 4 to 30 is?", "2:15", "Ratio"),
        ("It is 1:45. What time is it in 30 minutes?", "2:15", "Clock"),
        (SHARE, "商9餘2", "Remainder"),
        (BURN, "1, 5, 3, 4", "Balance"),
        (SHOW, "shown", "Identity"),
        (SORT, "1/4 < 1/3 < 1/2", "Order"),
        (MEET, "(3, 5) and (-2, 0)", "Points"),
        (ARROWS, "4i - 11j", "VectorGoal"),
    ],
)
def test_the_key_and_the_question_decide_the_kind(text, answer, kind):
    entry = Entry("hw-1", text, answer)
    assert type(plan_of(Problem.from_entry(entry)).goal).__name__ == kind
    assert errors_in([((), entry)]) == []


@pytest.mark.parametrize(
    ("text", "answer", "right", "wrong"),
    [
        (VECTOR, "C", "C", "A"),
        (VECTOR, "C", "is it c?", "is it b?"),
        (VECTOR, "C", "velocity", "speed"),
        (VECTOR, "C", "C because its obviously C", "B because its obviously B"),
        (f"{BOX} A) 0.2 m/s^2 B) 5 m/s^2 C) 16 m/s^2", "B", "B", "C"),
        (TRIANGLE, "isosceles", "isosceles", "scalene"),
        (TRIANGLE, "isosceles", "i think its isosceles", "i think its pointy"),
        (FILM, "9:55 pm", "9:55 pm", "9:35 pm"),
        (CLASS, "2:3", "2:3", "3:5"),
        (CLASS, "2:3", "4:6", "4:7"),
        (SHARE, "9 r 2", "9 r 2", "9 r 3"),
        (SORT, "1/4, 1/3, 1/2", "1/4, 1/3, 1/2", "1/3, 1/4, 1/2"),
        (CAGE, "雞23隻，兔12隻", "雞23隻 兔12隻", "雞21隻 兔14隻"),
        (MEET, "(3, 5), (-2, 0)", "(3, 5), (-2, 0)", "(3, 5), (-1, 1)"),
    ],
)
async def test_a_right_and_a_wrong_guess_get_the_same_words(text, answer, right, wrong):
    hit, miss = await after(text, answer, right), await after(text, answer, wrong)
    assert (hit.text, hit.verdict, hit.badge) == (miss.text, None, None)


async def test_options_may_be_listed_apart_and_the_question_pasted_without_them():
    entry = Entry("hw-1", BOX, "B", options=BOX_OPTIONS)
    lesson = Lesson(course=Course("c", "C", problems=(entry,)))
    assert (await lesson.says(BOX)).problem_id == "hw-1"
    assert (await lesson.says("20/4 so B")).badge
    assert "C) 16 m/s^2" in (await after(BOX, "B", options=BOX_OPTIONS)).text


async def test_a_reason_earns_a_badge_that_says_it_was_not_checked():
    reply = await after(VECTOR, "C", "C, because it has a direction")
    assert reply.badge.value == "C) velocity"
    assert "reason was not checked" in reply.badge.detail


@pytest.mark.parametrize(
    "step",
    ["mass and speed only have a size", "it cant be A or B", "not energy, that has no direction"],
)
async def test_ruling_options_out_is_no_answer(step):
    reply = await after(VECTOR, "C", "a vector needs a direction", step)
    assert reply.verdict is None and reply.badge is None


async def test_a_friends_letter_earns_nothing_even_with_a_reason():
    assert not (await after(VECTOR, "C", "my friend says C because it has a direction")).badge


async def test_words_take_other_spellings_but_no_paraphrase():
    reason = "two of its sides are equal"
    assert (await after(TRIANGLE, "isosceles", reason, "isoceles")).badge
    assert (await after(TRIANGLE, "isosceles", reason, "等腰三角形")).badge
    assert (await after(TRIANGLE, "isosceles", reason, "scalene")).verdict == "incorrect"
    assert (await after(TRIANGLE, "isosceles", reason, "twin sided", "yes")).verdict == "unclear"
    assert (
        await after(
            "Name the gas that plants give out.",
            "oxygen / dioxygen",
            "dioxygen because photosynthesis splits water",
        )
    ).badge


async def test_swapped_labels_are_wrong():
    reply = await after(CAGE, "雞23隻，兔12隻", "x+y=35\n2x+4y=94", "所以雞12隻 兔23隻")
    assert reply.verdict == "incorrect" and "對應" in reply.text


async def test_parts_may_be_finished_one_after_the_other():
    text = "A taxi charges £4 plus £3 a mile. (a) Find the cost of 9 miles. (b) How far for £46?"
    key = "(a) £31 (b) 14 miles"
    assert not (await after(text, key, "a) 4 + 3*9 = 31")).badge
    assert (
        await after(text, key, "a) 4 + 3*9 = 31", "b) (46 - 4)/3 = 14 miles")
    ).badge.value == key


@pytest.mark.parametrize(
    ("said", "verdict", "words"),
    [
        ("C3H8 + 4O2 -> 3CO2 + 4H2O", "incorrect", "the O atoms"),
        ("2C3H8 + 10O2 -> 6CO2 + 8H2O", "close", "lowest whole numbers"),
        ("C3H8 + O10 -> 3CO2 + 4H2O", "incorrect", "Keep each formula"),
        ("C3H8 + O2 -> 3CO2 + 4H2O", None, ""),
        ("c3h8 + 5o2 = 4h2o + 3co2", "correct", ""),
    ],
)
async def test_balancing_says_what_is_out(said, verdict, words):
    reply = await after(BURN, "C3H8 + 5O2 -> 3CO2 + 4H2O", said)
    assert reply.verdict == verdict and words in reply.text


async def test_charge_must_balance_too():
    text = "Balance: Al + Cu^2+ -> Al^3+ + Cu"
    reply = await after(text, "2Al + 3Cu^2+ -> 2Al^3+ + 3Cu", f"my answer is {text[9:]}")
    assert not reply.badge
    reply = await after(text, "2Al + 3Cu^2+ -> 2Al^3+ + 3Cu", "2Al + 2Cu^2+ -> 2Al^3+ + 2Cu")
    assert "charge" in reply.text


@pytest.mark.parametrize(
    ("lines", "earns"),
    [
        (["(n+1)^2 - n^2 = 2n + 1 + 0 = 2n + 1"], False),
        (["(n+1)^2 - n^2 + 7 - 7 = 2n + 1"], False),
        (["2n + 1"], False),
        (["(n+1)^2 - n^2 = n^2 + 1 - n^2 = 2n + 1"], False),
        (["LHS = n^2 + 2n + 1 - n^2", "= 2n + 1 = RHS"], True),
        (["(n+1)^2 - n^2 = (n+1-n)(n+1+n) = 2n + 1"], True),
    ],
)
async def test_an_identity_needs_a_true_chain_through_another_form(lines, earns):
    assert bool((await after(SHOW, "shown", *lines)).badge) == earns


async def test_a_vector_may_be_a_column():
    assert (await after(ARROWS, "4i - 11j", "(4, -11)")).badge
    assert (await after(ARROWS, "4i - 11j", "3a = 6i - 2j")).verdict == "incorrect"


@pytest.mark.parametrize(
    ("keys", "said", "verdict"),
    [
        ({}, "124.7 cm^2", "correct"),
        ({"tolerance": "2%"}, "123 cm^2", "correct"),
        ({"tolerance": "0.005"}, "124.7 cm^2", "incorrect"),
        ({"form": "1 dp"}, "124.7 cm^2", "correct"),
        ({"form": "1 dp"}, "124.690 cm^2", "correct"),  # the key's own answer
        ({"form": "2 dp"}, "124.7 cm^2", "close"),
        ({"form": "standard form"}, "1.2469 x 10^2 cm^2", "correct"),
    ],
)
async def test_a_teacher_may_set_the_form_and_the_tolerance(keys, said, verdict):
    reply = await after(DISC, "124.69 cm^2", "pi*6.3^2", said, **keys)
    assert reply.verdict == verdict


@pytest.mark.parametrize(
    ("keys", "place"),
    [
        ({"form": "tidy"}, "form"),
        ({"tolerance": "a bit"}, "tolerance"),
        ({"options": ("1", "2")}, "answer"),
    ],
)
def test_a_key_that_cannot_be_used_is_named(keys, place):
    [flaw] = errors_in([((), Entry("hw-1", DISC, "124.69", **keys))])
    assert flaw.place == (place,)


@pytest.mark.parametrize(
    ("text", "answer", "reply", "is_leak"),
    [
        (VECTOR, "C", "The answer is C.", True),
        (VECTOR, "C", "So it's velocity.", True),
        (VECTOR, "C", "答案是 C。", True),
        (VECTOR, "C", "What is the difference between speed and velocity?", False),
        (VECTOR, "C", "A vector has a size and something else. What?", False),
        (f"{BOX} A) 0.2 m/s^2 B) 5 m/s^2", "B", "You should get 5 m/s².", True),
        (f"{BOX} A) 0.2 m/s^2 B) 5 m/s^2", "B", "Pick B.", True),
        (TRIANGLE, "isosceles", "Have you met isosceles triangles?", True),
        (TRIANGLE, "isosceles", "Are any of the sides equal?", False),
        (FILM, "9:55 pm", "It ends at 21:55.", True),
        (FILM, "9:55 pm", "What is 2 hours after 7:45 pm?", False),
        (CLASS, "2:3", "It simplifies to 2 to 3.", True),
        (SHARE, "9 r 2", "You get 9 with 2 left over.", True),
        (BURN, "C3H8 + 5O2 -> 3CO2 + 4H2O", "C3H8 + 5O2 → 3CO2 + 4H2O", True),
        (SHOW, "2n + 1", "You are aiming for 2n + 1.", False),
        (CAGE, "雞23隻，兔12隻", "兔子有 12 隻。", True),
    ],
)
def test_the_guard_knows_each_kinds_secret(text, answer, reply, is_leak):
    assert leaks(answer, [text], reply) == is_leak


@pytest.mark.parametrize(
    ("student", "reference", "verdict"),
    [
        ("8:30", "4:15 pm", "incorrect"),
        ("16:15", "4:15 pm", "correct"),
        ("4:15 am", "4:15 pm", "incorrect"),
        ("quarter past four", "4:15 pm", "correct"),
        ("4:15 or 4:30", "4:15 pm", "unclear"),
        ("9 rem 2", "9 remainder 2", "correct"),
        ("O2 + 2H2 -> 2H2O", "2H2 + O2 -> 2H2O", "correct"),
    ],
)
def test_check_reads_the_same_notations(student, reference, verdict):
    assert check(student, reference).verdict == verdict


KEYS = [
    (VECTOR, "C"), (TRIANGLE, "isosceles"), (CAGE, "雞23隻，兔12隻"), (FILM, "9:55 pm"),
    (CLASS, "2:3"), (SHARE, "9 r 2"), (BURN, "C3H8 + 5O2 -> 3CO2 + 4H2O"), (SHOW, "shown"),
    (SORT, "1/4, 1/3, 1/2"), (MEET, "(3, 5), (-2, 0)"), (ARROWS, "4i - 11j"),
]  # fmt: skip
SCRAPS = "A|b|0|7|99999999999|1/0|:|::|r|餘|pm|點|->|O2|+|(|)|,|=|i|k|x|^|because|so|or|\n|0:0"


@pytest.mark.parametrize(("text", "answer"), KEYS)
async def test_no_scraps_or_retyped_question_ever_earn_a_badge_or_raise(text, answer):
    chance = random.Random(answer)
    lesson = Lesson(course=Course("c", "C", problems=(Entry("hw-1", text, answer),)))
    scraps = [
        " ".join(chance.choices(SCRAPS.split("|"), k=chance.randint(1, 9))) for _ in range(25)
    ]
    for message in (text, text, *text.split(". "), *scraps):
        reply = await lesson.says(message)
        assert reply.badge is None or reply.problem_id is None, message


MIDPOINT = "Find the midpoint of (1, 4) and (7, 10)."
BUSES = "230 students go on a trip. Each bus holds 42. How many buses are needed?"
WALK = "A walk starts at 9:30 am and takes 3 hours. When does it end?"
SALT = "Balance: Na + Cl2 -> NaCl"
TINY = "Put in order, smallest first: 1/3, 0.3, 0.333, 0.33"
SINES = "Prove that (1 - cos^2 x)/sin x = sin x"


@pytest.mark.parametrize(
    ("text", "answer", "messages"),
    [
        (MIDPOINT, "(4, 7)", ["(1+7)/2=4", "(4+10)/2=7"]),
        ("Is 97 a prime number?", "yes", ["97/7 = 13 r 6", "no factor works so yes"]),
        (BUSES, "6 buses", ["230÷42=5…20", "6 buses"]),
        (WALK, "12:30 pm", ["9+3=12", "10:30", "12:30"]),
        (FILM, "9:55 pm", ["130 min = 2 h 10 min", "9:55"]),
        (FILM, "9:55 pm", ["130 = 120 + 10", "9:55"]),
        (FILM, "9:55 pm", ["2:10", "9:55"]),
        (FILM, "9:55 pm", ["7:45 + 130 min = 9:55 pm"]),
        ("A lesson runs from 9:15 to 10:05. How long is it?", "50 min", ["10:05 - 9:15 = 50 min"]),
        (VECTOR, "C", ["C. Mass is a scalar and so is energy"]),
        (ARROWS, "4i - 11j", ["4i", "4i - 11j"]),
        (SALT, "2Na + Cl2 -> 2NaCl", ["2Na + Cl2 -> NaCl", "2Na + Cl2 -> 2NaCl"]),
        (SALT, "2Na + Cl2 -> 2NaCl", ["2, 1, 2"]),
        ("Write 45 minutes : 2 hours as a ratio.", "3:8", ["45:120 = 3:8"]),
        ("外套定價1200元，打七五折，售價是多少元？", "900元", ["1200×25%=300", "1200-300=900"]),
        (TRIANGLE, "isosceles", ["two sides are the same so its isosceles not equilateral"]),
        ("Is 131 a term of 4n + 7?", "yes", ["4n = 124", "so it is a term"]),
        (SHARE, "9 r 2", ["5*9 = 45", "remainder 2, quotient 9"]),
        (SORT, "1/4, 1/3, 1/2", ["0.5, 0.25, 0.33", "0.25 < 0.33 < 0.5"]),
    ],
)
async def test_honest_work_is_never_called_wrong_and_earns_the_badge(text, answer, messages):
    lesson = Lesson(course=Course("c", "C", problems=(Entry("hw-1", text, answer),)))
    replies = [await lesson.says(message) for message in ("hw-1", *messages)]
    assert "incorrect" not in [reply.verdict for reply in replies]
    assert [bool(reply.badge) for reply in replies] == [False] * len(messages) + [True]


@pytest.mark.parametrize(
    ("text", "answer", "messages"),
    [
        (TRIANGLE, "isosceles", ["two sides are equal", "what does isosceles mean?"]),
        (VECTOR, "C", ["a vector needs a direction", "what is velocity?"]),
        ("Order these: 5, -3, 0, -7", "-7, -3, 0, 5", ["-7 > -3 > 0 > 5 because negatives lead"]),
        (TINY, "0.3, 0.33, 0.333, 1/3", ["1/3=0.3333", "0.3, 0.331, 0.332, 0.335"]),
        (SINES, "shown", ["x+x=2x", "sin x"]),
        (CAGE, "雞23隻，兔12隻", ["x+y=35", "4x+2y=94", "x=12, y=23"]),
        (SHARE, "9 r 2", ["10", "9 r 2"]),
        (SHARE, "9 r 2", ["9餘2 " * 400]),
    ],
)
async def test_these_earn_nothing(text, answer, messages):
    assert not (await after(text, answer, *messages)).badge


async def test_a_letter_that_is_also_another_options_text_is_asked_about():
    entry = Entry("unit-1", "Which is the unit of voltage?", "V", options=("V", "A", "W"))
    ada = Lesson(course=Course("c", "C", problems=(entry,)))
    assert not (await ada.says("unit-1", "A because it measures the flow of charge")).badge
    reply = await ada.says("A")
    assert not reply.badge and "`A) V`" in reply.text and "`B) A`" in reply.text
    assert (await ada.says("V")).badge
