"""`tutorgate audit` tells what was read, by whom, and how each line was marked."""

from core.audit import AuditEvent
from core.marking.marks import Remark
from core.messages import Mark
from core.staff.story import MARKS, REMARKS, tell
from tests.lesson import Lesson, draft, reading

SALE = draft("p = 120, r = 35", "c = p*r/100: the cut", "s = p - c: the sale price")
TOLD = "take that off the price and\x1bc get 78"


class Shelf(dict):
    async def get(self, course, name):
        return super().get(name)

    async def put(self, course, name, text):
        self[name] = text


async def test_readings_marks_and_a_shared_draft_are_told():
    await Lesson(SALE, drafts=(shelf := Shelf())).says("jacket-1")
    ben = Lesson(drafts=shelf)
    await ben.says("jacket-1", "120*0.35 = 43", "120*0.35 = 42")
    ben.model.lines = [reading((TOLD, "120 - 42 = 78", "answer", "s"), ("made up", "1 + 1"))]
    await ben.says(TOLD)
    story = tell(ben.audit)
    for line in (
        "The plan that a model drafted for the class was used:",
        "The rules read the whole message.",
        "Marked wrong: “120*0.35 = 43”",
        "Not confirmed: it is false in itself",
        "Marked right: “120*0.35 = 42”",
        "Model script read the message. Code checked that against the words, and threw away 1 of",
        "“78” as 120 - 42 = 78 (answer in the model's view, told in words, about “s”)",
    ):
        assert line in story
    assert "\x1b" not in story


async def test_a_problems_title_cannot_drive_the_terminal():
    await (ada := Lesson()).says("how many \x1bc degrees in a pentagon")
    assert "Problem: how many c degrees" in tell(ada.audit)


def test_a_trail_from_before_lines_had_marks_is_still_told():
    details = {"problem": "p1", "source": "key", "work": "24/3", "claim": "", "doubt": "no-route"}
    assert "Not confirmed: no-route" in tell([AuditEvent("read", "t", 1, 0, details)])


def test_every_mark_and_remark_has_its_words():
    assert (set(MARKS), set(REMARKS)) == (set(Mark), set(Remark))
