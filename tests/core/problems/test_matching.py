import gc
import re
import weakref

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from core.course import Course, Entry
from core.problems.matching import are_parts, entries_with_givens, find_entry

SLED = "A 12 kg rocket sled starts from rest and reaches 21 m/s in 3 s."
TEXTS = {
    "ohm-1": "A 24 V battery is connected across a 3 Ω resistor. What current flows?",
    "ohm-10": "A 24 V battery is connected across a 6 Ω resistor. What current flows?",
    "series-1": "Two heating coils of 4 Ω and 5 Ω are wired in series to a 63 V supply. "
    "Find the current drawn from the supply.",
    "speed-1": "A sprinter covers 100 m in 13 s. What is her average speed?",
    "sled-a": f"{SLED} (a) Find its acceleration, assuming that it is constant.",
    "sled-b": f"{SLED} (b) What net force pushes the sled along the track?",
    "density-1": "A metal block has a mass of 135 g and a volume of 50 cm³. What is its density?",
    "pump-1": "A garden pump moves 15 litres of water every minute. "
    "How much water does it move in 4 hours?",
    "age-1": "A father is 4 times as old as his daughter. In 6 years their ages will add up to 57. "
    "How many years old is the daughter now?",
    "power-1": "一台小馬達接上 18 V 的電源，通過的電流是 4 A。馬達消耗的電功率是多少？",
    "flag-1": "一面三角形旗子的底是 14 公分，高是 9 公分。這面旗子的面積是多少？",
    "box-1": "一個長方形的長是 8 公分，寬是 5 公分，它的面積是多少？",
    "box-2": "一個長方形的長是 8 公分，寬是 5 公分，它的周長是多少？",
    "ball-1": "A 4 kg ball rolls at 7 m/s. Ignoring its spin, how much kinetic energy has it?",
    "linear-1": "Solve 3x + 5 = 26",
    "sides-1": "How many sides does a hexagon have?",
    "3": "A shelf holds 19 books. How many books do 7 shelves hold? (2 marks)",
    "2b": "A cube has edges of 11 cm. Find its volume, to 2 significant figures.",
    "a": "A bus seats 52 people. How many buses do 300 people need?",
    "p12": "Compute 17 × 23",
    "bag-1": "A bag has 3 red and 5 blue marbles. Two are drawn without replacement. "
    "What is the probability that both are red?",
    "die-1": "A fair die is rolled 2 times. What is the probability that the total is not even?",
    "sale-1": "A coat costs 80 dollars. Its price is cut by 30 dollars. What does it cost now?",
    "molar-1": "Calculate the molar mass of Ca(OH)2.",
    "salt-1": "A flask holds 9 g of NaCl in water. How many moles does it hold?",
    "gas-1": "A tank holds 60 g of ethane. How many moles does it hold?",
    "draw-1": "袋中有 6 顆紅球和 2 顆白球，取後不放回，連取 2 次都是紅球的機率是多少？",
    "train-1": r"A train accelerates at $1.35$ $\frac{m}{s^2}$ from rest. How fast is it at 10 s?",
    "latex-1": r"Solve $\frac{x+1}{2} \leq \sqrt{5} \pi$",
    "mc-1": "A car goes 120 km in 2 h. What is its speed?\nA) 240 km/h\nB) 60 km/h\nC) 122 km/h",
    "4(c)": "A wheel turns 90 times a minute. Find its frequency.",
}
ENTRIES = {id: Entry(id, text, "1") for id, text in TEXTS.items()}
ENTRIES["sled-a"] = Entry("sled-a", TEXTS["sled-a"], "7", {"v": "21 m/s", "t": "3 s"})
COURSE = Course("test", "Test", problems=tuple(ENTRIES.values()))


def found(message, current=None):
    match = find_entry(COURSE, message, ENTRIES.get(current))
    return match.entry.id if match and match.is_sure else None


def rest(message, current=None):
    match = find_entry(COURSE, message, ENTRIES.get(current))
    return [" ".join(line.split()) for line in match.rest.split("\n")]


@pytest.mark.parametrize("current", [None, "ohm-1", "sled-b"])
@pytest.mark.parametrize("id", TEXTS)
def test_every_text_finds_itself_and_leaves_nothing(id, current):
    assert found(TEXTS[id], current) == id
    assert not any(rest(TEXTS[id], current))


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ("a 24v battery is connected across a 3 ohm resistor what current flows", "ohm-1"),
        ("a 24 volt batery is conected accross a 3ohms resister, wat curent flows", "ohm-1"),
        ("24V battery connected across 3Ω resistor, find the current", "ohm-1"),
        ("A 24 V battery is connected across a 3 Ω resistor.", "ohm-1"),
        ("A 24 V battery is connected across a 3 Ω resistor. what do i do first", "ohm-1"),
        ("A 24 V battery is connected across a 3 Ω resistor. is voltage on top?", "ohm-1"),
        ("> A **24 V** battery is connected across a **3 Ω** resistor. What current", "ohm-1"),
        (r"A $24\,\text{V}$ battery is connected across a $3\,\Omega$ resistor.", "ohm-1"),
        ("A 24.0 V battery is connected\nacross a 6 Ω resistor. What current\nflows?", "ohm-10"),
        ("2 heating coils of 4 and 5 ohm are wired in series to a 63v supply", "series-1"),
        ("a sprinter covers 100m in 13s whats her average speed", "speed-1"),
        ("metal block has a mass of 135g and volume 50cm3 what is the density", "density-1"),
        ("一台小馬達接上１８Ｖ的電源 通過的電流是４Ａ 馬達消耗的電功率是多少", "power-1"),
        ("小馬達接上18伏特電源，電流是4安培，消耗的電功率是多少", "power-1"),
        ("老師這題怎麼寫😵 三角形旗子的底是14cm 高是9cm 面積是多少", "flag-1"),
        ("長方形的長是8公分，寬是5公分，周長是多少", "box-2"),
        ("a pump moves 15 L every minute, how much water does it move in 4 hours", "pump-1"),
        ("A train accelerates at 1.35 m/s^2 from rest. How fast is it at 10 s?", "train-1"),
        ("solve (x+1)/2 <= sqrt(5) pi", "latex-1"),
        ("A car goes 120 km in 2 h. What is its speed?", "mc-1"),
        ("whats the molar mass of ca(oh)2 im so lost", "molar-1"),
        ("can u help me solve 3x+5=26", "linear-1"),
        ("how many sides does a hexagon have lol", "sides-1"),
        ("A shelf holds 19 books. How many books do 7 shelves hold?", "3"),
        ("A cube has edges of 11 cm. Find its volume", "2b"),
        ("compute 17*23", "p12"),
        (f"{SLED} what net force pushes the sled", "sled-b"),
        (f"{SLED} (b)", "sled-b"),
        (f"sled-b {SLED}", "sled-b"),
        (SLED, "sled-a"),
    ],
)
def test_a_text_nearly_pasted_is_found(message, id):
    assert found(message) == id


@pytest.mark.parametrize(
    "message",
    [
        "A 25 V battery is connected across a 3 Ω resistor. What current flows?",
        "A 3 V battery is connected across a 24 Ω resistor. What current flows?",
        "A 2.4 V battery is connected across a 3 Ω resistor. What current flows?",
        "A -24 V battery is connected across a 3 Ω resistor. What current flows?",
        "A 24 V battery is connected across a 3 kΩ resistor. What current flows?",
        "A 24 V battery is connected across a 3 Ω and a 9 Ω resistor. What current flows?",
        "A 24 V battery is connected across a 3 Ω resistor. What power is dissipated?",
        "A 24 V battery is connected across a 3 Ω resistor. What charge flows?",
        "A 24 V battery is connected across a 3 Ω resistor for 10 s. What current flows?",
        TEXTS["series-1"].replace("series", "parallel"),
        TEXTS["series-1"].replace("Two", "Three"),
        TEXTS["age-1"].replace("the daughter", "the father"),
        TEXTS["pump-1"].replace("hours", "days"),
        TEXTS["pump-1"].replace("minute", "second"),
        TEXTS["flag-1"].replace("三角形", "平行四邊形"),
        TEXTS["power-1"].replace("消耗的電功率", "的電阻"),
        "A garden pump moves 15 litres of water every minute.",
        "solve 3x - 5 = 26",
        "solve 3x + 5 = 26 - x",
        "solve -3x + 5 = 26",
        "solve 3 + 5x = 26",
        "compute 17 + 23",
        "compute 17 × 23 × 2",
        "A sprinter covers 100 m in 13 s. She then runs 50 m in 9 s. What is her average speed?",
        "How many sides does a pentagon have?",
        "whats the molar mass of CO2",
        "Calculate the molar mass of Ca(OH)2 in solution",
        TEXTS["bag-1"].replace("without", "with"),
        TEXTS["bag-1"].replace("are red", "are blue"),
        TEXTS["bag-1"].replace("are red", "are red or both are blue"),
        TEXTS["die-1"].replace("not ", ""),
        TEXTS["die-1"].replace("fair", "loaded"),
        TEXTS["sale-1"].replace("by", "to"),
        TEXTS["salt-1"].replace("NaCl", "NaClO"),
        TEXTS["gas-1"].replace("ethane", "ethene"),
        TEXTS["draw-1"].replace("不", ""),
        TEXTS["box-1"].replace("面積", "對角線"),
        TEXTS["mc-1"].replace("A) 240", "A) 60").replace("B) 60", "B) 240"),
        "I have 24 sweets and 3 friends",
        "",
    ],
)
def test_another_problem_is_not_mistaken_for_one_of_the_key(message):
    assert found(message) is None


@pytest.mark.parametrize(
    ("message", "id"),
    [
        ("a sprinter runs 100 metres in 13 seconds. whats her average speed", "speed-1"),
        ("a sprinter covers 100 metres in 13 seconds. whats her speed", "speed-1"),
        (TEXTS["bag-1"].replace("without", "with"), "bag-1"),
        ("a 4 kg ball rolls at 7 m/s whats its kinetic energy", "ball-1"),
    ],
)
def test_a_text_with_a_word_changed_is_asked_about(message, id):
    match = find_entry(COURSE, message)
    assert (match.entry.id, match.is_sure) == (id, False)


@given(st.sampled_from([id for id, text in TEXTS.items() if text.isascii()]), st.data())
def test_no_text_is_sure_with_another_word_in_place_of_one_of_its_own(id, data):
    words = list(re.finditer(r"(?<= )[a-z]{5,}\b", TEXTS[id].partition("(2 m")[0].split(", to")[0]))
    assume(words)
    word = data.draw(st.sampled_from(words))
    assert found(TEXTS[id][: word.start()] + "zebra" + TEXTS[id][word.end() :]) is None


@pytest.mark.parametrize(
    ("message", "current"),
    [
        ("The sprinter covers 100 m in 13 s so her average speed is 100/13", None),
        ("The sprinter covers 100 m in 13 s.\nHer average speed is 100/13 = 7.69", "speed-1"),
        ("The pump moves 15 litres of water every minute. In 4 hours it moves 3600", "pump-1"),
        (f"{SLED}\nThe net force is 12*21/3", "sled-b"),
        ("the net force that pushes the sled along the track is 84 N", "sled-a"),
        ("3x + 5 = 26\n3x = 21", "linear-1"),
        ("17*23 = 391", "ohm-1"),
        ("小馬達接上18V的電源，通過的電流是4A，馬達消耗的電功率是18×4=72W", "power-1"),
    ],
)
def test_a_solution_in_the_words_of_the_problem_is_no_match(message, current):
    assert found(message, current) is None


@pytest.mark.parametrize(
    ("message", "left"),
    [
        (f"help pls\n{TEXTS['ohm-1']}\nI=24/3=8A", ["help pls", "", "I=24/3=8A"]),
        (f"I=24/3=8A\n{TEXTS['ohm-1']} right?", ["I=24/3=8A", "right?"]),
        (f"Q5) {TEXTS['pump-1']} (2 marks)", [""]),
        (f"ohm-1: {TEXTS['ohm-1']} 8 A?", ["8 A?"]),
        (f"{TEXTS['age-1']} i think shes 9", ["i think shes 9"]),
        (f"{TEXTS['ohm-1'][:50]}\ncurrent = 24/3", ["", "current = 24/3"]),
        (f"{TEXTS['speed-1'][:32]}\nher average speed is 7.69", ["", "her average speed is 7.69"]),
        (f"{TEXTS['power-1']}我算18×4=72", ["我算18×4=72"]),
        (f"{TEXTS['speed-1'][:32]} v=100/13", ["v=100/13"]),
        ("Solve 3x + 5 = 26\n3x = 21", ["", "3x = 21"]),
        ("Solve 3x + 5 = 26, x = 7?", ["x = 7?"]),
        (f"{TEXTS['mc-1']} i think B", ["", "", "", "i think B"]),
        ("sled-a\na=v/t=21/3", ["", "a=v/t=21/3"]),
        ("question 3: 19*7", ["19*7"]),
    ],
)
def test_only_the_students_own_words_are_left_on_their_lines(message, left):
    assert rest(message) == left


@pytest.mark.parametrize(
    ("message", "current", "id"),
    [
        ("need help w ohm-1 pls", None, "ohm-1"),
        ("OHM-10.", "ohm-1", "ohm-10"),
        ("ohm-1 - 8A?", None, "ohm-1"),
        ("ohm-100", None, None),
        ("power-1這題", None, "power-1"),
        ("done with ohm-1, now speed-1", "ohm-1", "speed-1"),
        ("3", None, "3"),
        ("3", "ohm-1", None),
        ("2b", "linear-1", None),
        ("a = 3 + 2b", None, None),
        ("i have 3 left", None, None),
        ("problem 3", "ohm-1", "3"),
        ("Q3", "ohm-1", "3"),
        ("stuck on #2b", "ohm-1", "2b"),
        ("第3題", "ohm-1", "3"),
        ("第三題怎麼算", "ohm-1", "3"),
        ("問題3怎麼算", "ohm-1", "3"),
        ("question 4(c)", "ohm-1", "4(c)"),
        ("Q = 3", "ohm-1", None),
        ("q3 = 5", "ohm-1", None),
        ("question 3.5", None, None),
        ("is this question a trick", None, None),
        ("question a", "ohm-1", "a"),
        ("help with p12", "ohm-1", "p12"),
        ("F = p12 * 4", None, None),
    ],
)
def test_an_id_counts_only_where_it_cannot_be_anything_else(message, current, id):
    assert found(message, current) == id


@pytest.mark.parametrize(
    ("message", "current", "id"),
    [
        ("part b", "sled-a", "sled-b"),
        ("now (b)", "sled-a", "sled-b"),
        ("now b", "sled-a", "sled-b"),
        ("b) F = 12*7", "sled-a", "sled-b"),
        ("next part pls", "sled-a", "sled-b"),
        ("第二小題", "sled-a", "sled-b"),
        ("第二小題", "box-1", "box-2"),
        ("what net force pushes the sled?", "sled-a", "sled-b"),
        ("它的周長是多少", "box-1", "box-2"),
        ("for sled-b i got 12*7=84", "sled-a", "sled-b"),
        ("back to part a", "sled-b", "sled-a"),
        ("part a: a = 21/3", "sled-b", "sled-a"),
        ("from part a, a = 7 so F = 12*7", "sled-b", None),
        ("part (a) gave 7 so F = 12*7", "sled-b", None),
        ("sled-a gave 7 so F = 12*7", "sled-b", None),
        ("a = (21)/(3) and f(b) = 7 (2)", "sled-a", None),
        ("part c", "sled-a", None),
        ("part b", "ohm-1", None),
        ("what net force pushes the sled?", "ohm-1", None),
    ],
)
def test_a_part_is_found_from_another(message, current, id):
    assert found(message, current) == id


def test_parts_share_a_story_and_differ_in_their_question():
    pairs = {
        (a, b) for a in ENTRIES for b in ENTRIES if a <= b and are_parts(ENTRIES[a], ENTRIES[b])
    }
    assert pairs == {("sled-a", "sled-b"), ("box-1", "box-2")}


@pytest.mark.parametrize(
    ("texts", "ids"),
    [
        (["my torch has 24 volts and 3 ohms"], ["ohm-1"]),
        (["it is twenty-four volts", "oh and 3 ohm"], ["ohm-1"]),
        (["電壓二十四伏特，電阻三歐姆"], ["ohm-1"]),
        (["what is 24/3"], ["ohm-1"]),
        (["24 kg and 3 m"], []),
        (["just 24 V"], []),
        (["0 to 21 m/s takes 3 s"], ["sled-a"]),
        (["a hose gives 15 L/min for 4 h"], ["pump-1"]),
        (["4, 5 and 63"], ["series-1"]),
        (["sprinter, 100 m, 13 s, average speed, 24, 3"], ["speed-1", "ohm-1"]),
    ],
)
def test_reworded_homework_is_recognised_by_its_givens(texts, ids):
    assert [entry.id for entry in entries_with_givens(COURSE, texts)] == ids


def test_the_closest_of_many_look_alikes_is_found():
    things = [f"{a}{b}{c}" * 2 for a in "bcdfg" for b in "aeiou" for c in "klmnp"]
    text = "A {} of mass 4 kg moves at 7 m/s. What is its momentum?".format
    course = Course("c", "C", problems=tuple(Entry(f"m-{t}", text(t), "28") for t in things))
    assert find_entry(course, text("gupgup")).entry.id == "m-gupgup"
    protected = entries_with_givens(course, ["gupgup 4 kg 7 m/s"])
    assert (len(protected), protected[0].id) == (10, "m-gupgup")


def test_a_replaced_course_is_not_kept_alive():
    course = Course("c", "C", problems=COURSE.problems)
    find_entry(course, "ohm-1")
    reference = weakref.ref(course)
    del course
    gc.collect()
    assert reference() is None


PIECES = [*TEXTS.values(), *TEXTS, "\n", " ", "part b", "(", "=", "第十題", "İ", "½", "a", "五"]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join), st.sampled_from(PIECES)
)
def test_the_rest_is_the_message_with_gaps(message, current):
    entries_with_givens(COURSE, [message])
    if match := find_entry(COURSE, message, ENTRIES.get(current)):
        assert match.rest != message
        for left, typed in zip(match.rest, message, strict=True):
            assert left == typed or (left == " " and not typed.isspace())
