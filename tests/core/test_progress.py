from core.catalogue import languages, say
from core.course import Course, Entry
from core.messages import Button, Scope
from core.progress import progress
from core.thread import Standing

COURSE = Course("p", "Physics", problems=(Entry("p1", "One", "1"), Entry("p2", "Two", "2")))


def lines(standings, language="en"):
    return "".join(span.text for span in progress(COURSE, standings, language)).splitlines()


def test_unfinished_work_comes_first_and_the_next_problem_last():
    standings = {
        "p1": Standing("One", badge=Scope.ANSWER),
        "own": Standing("I = V/R", badge=Scope.CALCULATION),
        "p2": Standing("Two", tries=2),
    }
    assert lines(standings) == [
        "Your progress in Physics",
        "Solved: 1 · Calculation checked: 1 · Still working on: 1",
        "",
        "✏️ Two",
        "🧮 I = V/R",
        "✅ One",
        "",
        "Course problems solved: 1 of 2",
        "Next to try: p2",
    ]


def test_a_newcomer_is_told_how_to_begin():
    assert lines({}, "zh-TW")[1].startswith("目前還沒有紀錄")


def test_a_long_record_is_cut_short():
    shown = lines({str(n): Standing("long " * 100) for n in range(100)})
    assert "…and 88 more" in shown
    assert max(map(len, shown)) < 70


def test_every_button_has_a_label_in_every_language():
    labelled = [button for button in Button if button is not Button.SUGGESTION]
    assert all(say(code, f"button.{button}") for code in languages() for button in labelled)
