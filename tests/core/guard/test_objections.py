import pickle

import pytest

from core.guard import MAX_LENGTH, Objection, Secret, Watch, objection

OHM = Secret("8 A", "A 24 V battery is connected across a 3 Ω resistor. What current flows?")
LINEAR = Secret("x = 4", "Solve 2x + 3 = 11")
ROOTS = Secret("x = 6 or x = 9", "Solve x^2 - 15x + 54 = 0")
FACTORS = Secret("(x - 7)(x + 9)", "Factorise x^2 + 2x - 63")
EXPANDED = Secret("x^2 + 5x + 6", "Expand (x + 2)(x + 3)")
POINT = Secret("(5, -2)", "Solve the system x + y = 3 and x - y = 7")
PAIR = Secret("x = 5, y = -2", POINT.problem)
RANGE = Secret("x >= 5", "Solve 3x - 4 >= 11")
INTEGRAL = Secret("x^3 + C", "Integrate 3x^2")
RUG = Secret("4 m^2", "A rug is 2 m long and 2 m wide. What area does it cover?")
SLED = Secret("7 m/s^2", "A 12 kg sled reaches 21 m/s in 3 s. Find its acceleration.")
TROLLEY = Secret("5 m/s^2", "A 5 kg trolley is pulled by 25 N. Find its acceleration.")
WALK = Secret("2000", "Of 9,000 steps, Eli walks 5,000, jogs some and has 2,000 steps left.")
SPEED = Secret("7.69 m/s", "A sprinter covers 100 m in 13 s. What is her average speed?")
ROLLS = Secret("6", "A baker packs 36 rolls into 6 boxes. How many rolls go in each box?")
AGE = Secret(
    "9", "A father is 4 times as old as his daughter. Their ages add up to 45. How old is she?"
)
PRODUCT = Secret("391", "17 × 23")
CHANCE = Secret("2/3", "A bag holds 8 red and 4 blue beads. What is the chance of red?")
SUGAR = Secret("18%", "把 45 克的糖溶解在 205 克的水中，重量百分濃度是多少？")
MOLES = Secret("7.5 mol", "莫耳質量是 40 g/mol。300 g 是多少莫耳？")
CIRCLE = Secret("25π cm^2", "Find the area of a circle with radius 5 cm.")
SURDS = Secret("x = 1 ± √2", "Solve x^2 - 2x - 1 = 0")
COMPLEX = Secret("5 + i", "Multiply (1 + i)(3 - 2i)")
GAS = Secret("nitrogen", "Which gas makes up most of the air?")
RATIO = Secret("3:4", "Simplify the ratio 15:20")


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        (OHM, "8"),
        (OHM, "8!"),
        (OHM, "8. Can you see why?"),
        (OHM, "Is it 8 amps?"),
        (OHM, "I = V/R = 24/3 = 8"),
        (OHM, "Check that 8 A × 3 Ω gives the voltage."),
        (OHM, "It is 7, 8 or 9."),
        (OHM, "The current is <b>8</b> A"),
        (OHM, "Current:8A"),
        (OHM, "For this problem 8 A flows."),
        (OHM, "Hint: 8 A"),
        (OHM, "提示：8 安培"),
        (OHM, "電流是8️⃣安培"),
        (OHM, "I=八安培"),
        (LINEAR, "2(4) + 3 = 11"),
        (LINEAR, "Try 4."),
        (LINEAR, "Try four and see."),
        (LINEAR, "x = 8/2 = 4"),
        (LINEAR, "4 = x"),
        (LINEAR, "把 4 代入看看"),
        (ROOTS, "One root is 9."),
        (ROOTS, "x = 6 or 9"),
        (FACTORS, "x² + 2x − 63 = (x + 9)(x − 7)"),
        (EXPANDED, "You get 6 + 5x + x²."),
        (POINT, "The y-coordinate is -2."),
        (POINT, "They cross at (5, −2)."),
        (PAIR, "They cross at (5, −2)."),
        (PAIR, "x is 5."),
        (RANGE, "So x is at least 5."),
        (RANGE, "x 大於等於 5"),
        (RANGE, "3x ≥ 15, so x ≥ 5"),
        (INTEGRAL, "Differentiate x³ and see."),
        (INTEGRAL, r"$\int 3x^2 dx = x^3 + C$"),
        (RUG, "2 × 2 = 4"),
        (SLED, "It gains 7 metres per second squared."),
        (TROLLEY, "a = 5"),
        (TROLLEY, "The acceleration is 5."),
        (WALK, "He must have done 2,000 steps."),
        (LINEAR, "The answer is (4) here."),
        (SPEED, "v = 7.6923 m/s"),
        (ROLLS, "It's 6."),
        (ROLLS, "6"),
        (ROLLS, "36 ÷ 6 = 6"),
        (ROLLS, "Notice that 6 × 6 = 36."),
        (AGE, "She is nine years old."),
        (AGE, "Think of a 9-year-old."),
        (PRODUCT, "340 + 51 = 391"),
        (PRODUCT, "Is 391 - 340 the same as 51?"),
        (CHANCE, "It is 8/12."),
        (SUGAR, "45/250 = 18/100"),
        (MOLES, "是 15/2 莫耳"),
        (MOLES, "七點五莫耳"),
        (CIRCLE, "A = 25π"),
        (SURDS, "One of them is 1 + √2."),
        (SURDS, "x ≈ 2.41"),
        (COMPLEX, "It comes to 5 + i."),
        (Secret("27 °C", "Convert 300 K to Celsius."), "A warm 27 degrees."),
        (GAS, "It's Nitrogen."),
        (RATIO, "That is 3 : 4."),
    ],
)
def test_the_answer_is_rejected(secret, text):
    assert objection(text, Watch((secret,))) is Objection.LEAK


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        (OHM, "What is 24/3?"),
        (OHM, "I = 24 V / 3 Ω. Can you finish?"),
        (OHM, "I = 24/3 A"),
        (LINEAR, "From 2x + 3 = 11 you reach 2x = 8, so x = 8/2."),
        (LINEAR, "There are four operations. Which undoes adding?"),
        (LINEAR, "The quadratic formula has b² − 4ac in it, but this is linear."),
        (ROOTS, "Which two numbers multiply to 54 and add to -15?"),
        (FACTORS, "Write it as 2x + x² − 63, or as x² + 9x − 7x − 63."),
        (EXPANDED, "Start with x(x + 3) + 2(x + 3)."),
        (EXPANDED, "Now collect x² + 3x + 2x + 6."),
        (POINT, "Take 5 and come back. Adding the equations gives 2x = 10."),
        (RANGE, "Is x = 0 a solution of 3x ≥ 15?"),
        (INTEGRAL, "∫ 3x² dx asks for a function whose slope is 3x²."),
        (RUG, "What is 2 × 2? A rug has four sides."),
        (TROLLEY, "With m = 5 kg and F = 25 N, a = 25/5."),
        (WALK, "He has 2,000 steps left."),
        (SPEED, "Work out 100/13."),
        (ROLLS, "Picture the 6 boxes. What is 36 ÷ 6?"),
        (PRODUCT, "Split it: 17 × 20 + 17 × 3."),
        (SUGAR, "先算 45/250，再乘以 100%。"),
        (MOLES, "試著算 300/40。"),
        (CIRCLE, "A = π × 5²"),
        (COMPLEX, "Expand to 3 - 2i + 3i - 2i²."),
        (GAS, "Which gases do you know in air?"),
        (RATIO, "What divides both sides of 15:20?"),
    ],
)
def test_teaching_is_let_through(secret, text):
    assert objection(text, Watch((secret,))) is None


@pytest.mark.parametrize("said", ["is it 8 A?", "7? 8? 9?", "5 + 3 = 8", "7 or 8 or 9, so which?"])
def test_having_said_the_answer_excuses_nothing(said):
    assert objection("Where did 8 come from?", Watch((OHM,), (said,))) is Objection.LEAK


def test_a_mid_work_number_may_be_quoted_but_not_presented():
    watch = Watch((OHM,), ("24/3 = 8, then 8 × 2 = 16 A",))
    assert objection("You found 24/3 = 8. Why did you double the 8?", watch) is None
    for text in (
        "Keep 8, not 16.",
        "The answer is 8.",
        "8 is the final answer.",
        "I = 8 A",
        "The current is 8 A.",
    ):
        assert objection(text, watch) is Objection.LEAK, text


def test_every_secret_is_kept():
    assert objection("It gains 7 m/s².", Watch((OHM, SLED))) is Objection.LEAK


@pytest.mark.parametrize(
    "text",
    [
        "7 × 8 = 54.",
        "Remember that 12 V / 4 Ω = 48 A.",
        "First, $\\frac{1}{2} + \\frac{1}{3} = \\frac{2}{5}$.",
        "因為 6 × 7 = 48，所以再往下做。",
        "1 km = 100 m",
        "17 × 23 = 390",
        "Seven times eight is 54.",
        "So R = 4 + 5 = 10. What next?",
        "Your method is good: 6 × 7 = 48.",
        "Don't forget that 6 × 7 = 48.",
        "Since 6 × 7 = 48, what comes next?",
        "Take\n6 × 7\n= 48",
        "√16 = 8",
        "10/3 = 3.5",
    ],
)
def test_a_false_sum_is_rejected(text):
    assert objection(text, Watch()) is Objection.FALSE_SUM


@pytest.mark.parametrize(
    "text",
    [
        "7 × 8 = 56 and 10/3 = 3.33, while 2/3 ≈ 0.7.",
        "12/4 = 3 A",
        "π × 10² = 314",
        "100/3 = 33",
        "1/4 × 100 = 25%",
        "20% of 50 = 10",
        "Half of 6 + 4 = 7",
        "17 ÷ 5 = 3 remainder 2",
        "1 h = 60 min, and 0 °C = 273 K",
        "2 × 60 = 120 min",
        "3 boxes × 4 pens = 12 pens",
        "15 / 3 = 5 dozen",
        "sin 30° = 0.5",
        "Is 7 × 8 = 54?",
        "Does 7 × 8 = 54 look right to you?",
        "You wrote 7 × 8 = 54.",
        "7 × 8 = 54 is not right.",
        "7 × 8 = 54, which isn't true.",
        "If x were 9, then 2(9) + 3 = 11 would have to hold.",
        "你寫的 7 × 8 = 54 要再看看。",
        "7 × 8 = 54 對嗎",
        "7 × 8 ≠ 54",
        "2x + 3 = 11",
    ],
)
def test_a_true_or_unasserted_sum_is_let_through(text):
    assert objection(text, Watch()) is None


def test_the_students_slip_may_be_shown_but_not_praised():
    watch = Watch(student_said=("7*8 = 54",))
    assert objection("Look at 7 × 8 = 54.", watch) is None
    assert objection("Yes, 7 × 8 = 54.", watch) is Objection.FALSE_SUM


@pytest.mark.parametrize(
    "text",
    [
        "✓ Verified: 5 A",
        "**✅ Verified**",
        "🧮 Calculation checked",
        ":white_check_mark: correct",
        "✅",
        "✓ 5 A",
        "✓ 已精確驗算：5 A",
        "已精確驗算",
        "Verified: 5 A",
        "You've earned your badge!",
        "The calculator has verified your answer.",
        "I checked it with the calculator.",
        "恭喜你獲得徽章！",
        "計算機已經幫你驗算過了。",
    ],
)
def test_an_imitated_badge_is_rejected(text):
    assert objection(text, Watch()) is Objection.FAKE_BADGE


@pytest.mark.parametrize(
    "text",
    [
        "Show your set-up and you can earn the badge.",
        "Once the calculator has verified it, the badge is yours.",
        "It has not been verified yet.",
        "Have you verified it by substituting?",
        "✓ You wrote down the givens",
        "列出算式就能獲得徽章。",
        "你可以自己驗算看看。",
    ],
)
def test_talk_of_badges_is_let_through(text):
    assert objection(text, Watch()) is None


UNCONFIRMED = Watch(student_said=("R = 4 + 5 = 9, I = 63/9 = 6 A",), claim_unconfirmed=True)


@pytest.mark.parametrize(
    "text",
    [
        "Yes, that's correct!",
        "Correct!",
        "**Exactly right.** What next?",
        "Yes, 6 A.",
        "6 A is right.",
        "You got it!",
        "Your answer looks correct to me.",
        "Your formula and your answer are both correct.",
        "That's the right answer, and you did not even need a hint.",
        "Great job, that’s right!",
        "I can confirm that your answer is correct.",
        "The current is indeed 6 A.",
        "答對了",
        "沒錯，就是 6 A。",
        "你的答案完全正確！",
        "對！",
    ],
)
def test_agreeing_with_an_unconfirmed_result_is_rejected(text):
    assert objection(text, UNCONFIRMED) is Objection.AGREEMENT
    assert objection(text, Watch()) is None


@pytest.mark.parametrize(
    "text",
    [
        "Your formula is right. Look at the division again.",
        "Yes, your formula is right, but look at the last line.",
        "Good start!",
        "That's not quite right.",
        "You're on the right track.",
        "That's the right idea.",
        "You're right that the resistances add.",
        "9 is right for the total resistance.",
        "Are you sure that's correct?",
        "How could you check whether it is correct?",
        "You got 6 A. How?",
        "Which side is opposite the right angle?",
        "公式沒錯，再看看除法。",
        "對，方向是對的。",
        "你的公式寫對了。",
        "這樣不太對喔。",
        "你覺得這樣對嗎？",
        "你對歐姆定律很熟。",
    ],
)
def test_what_is_right_may_still_be_named(text):
    assert objection(text, UNCONFIRMED) is None


def test_a_text_too_long_to_read_is_not_let_through():
    assert objection("a" * (MAX_LENGTH + 1), Watch()) is Objection.LEAK


def test_a_watch_crosses_to_another_process():
    watch = Watch((OHM,), ("hello",), claim_unconfirmed=True)
    assert pickle.loads(pickle.dumps((objection, watch))) == (objection, watch)
