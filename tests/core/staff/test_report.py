from dataclasses import replace

from core.catalogue import catalogue
from core.course import Course, Entry
from core.maths.verdict import Reason
from core.messages import Layer, Scope
from core.staff.report import as_text, report
from core.thread import Standing

DAY = 86_400
NOW = 100 * DAY
COURSE = Course("p", "Physics", problems=(Entry("ohm-1", "", ""), Entry("lens-2", "", "")))


def on(title, tries=0, badge=None, layer=Layer.CONCEPT, days_ago=0, **mistakes):
    return {title: Standing(title, tries, 0, badge, layer, mistakes, NOW - days_ago * DAY)}


CLASS = [
    on("ohm-1", badge=Scope.ANSWER) | on("lens-2", 3, layer=Layer.VERIFICATION, arithmetic=3),
    on("ohm-1", 1, hedged=1) | on("lens-2", 1, layer=Layer.VERIFICATION, arithmetic=1),
    on("lens-2") | on("I'm Ada Lovelace, and my car does 3 m in 2 s"),
    on("ohm-1", 5, days_ago=8, hedged=5),
]


def test_the_digest_of_a_week():
    assert as_text(report(COURSE, CLASS, NOW)).splitlines() == [
        "Physics: the last 7 days",
        "Students who reached a badge: 1 of 3 (33%). Attempts that did: 1 of 6 (17%).",
        "",
        "Where students stall",
        "• lens-2: 3 of 3 with no badge, mostly at the result. Failed tries: 4.",
        "• ohm-1: 1 of 2 with no badge, mostly before a sound set-up. Failed tries: 1.",
        "• One-offs outside the key: 1 of 1 with no badge, mostly before a sound set-up."
        " Failed tries: 0.",
        "",
        "Commonest mistakes",
        "• arithmetic or algebra slip: 4",
        "• several answers at once: 1",
    ]


def test_a_problems_number_cannot_be_taken_for_a_count():
    numbered = replace(COURSE, problems=(Entry("3", "", ""),))
    assert "• #3: 1 of 1 with no badge" in as_text(report(numbered, [on("3")], NOW))


def test_a_longer_period_reaches_further_back():
    month = report(COURSE, CLASS, NOW, days=30)
    assert (month.students, month.total.mistakes) == (4, {"hedged": 6, "arithmetic": 4})


def test_words_from_outside_the_key_appear_only_if_two_students_sent_them():
    assert "Ada" not in repr(report(COURSE, CLASS, NOW))
    assert "Solve 2x = 6" in as_text(report(COURSE, [on("Solve 2x = 6")] * 2, NOW))


def test_a_quiet_week_in_chinese():
    quiet = report(replace(COURSE, language="zh-TW"), [{}], NOW)
    assert as_text(quiet) == "Physics：最近 7 天\n這段期間沒有學生作答。"


def test_every_kind_of_mistake_has_a_name():
    assert {f"mistake.{reason}" for reason in Reason} <= catalogue("en").keys()
