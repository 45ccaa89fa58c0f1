"""Every place where a student could see a problem shows the course as it is open today."""

from dataclasses import replace
from types import SimpleNamespace

from core.course import Course, Entry, HomeworkSet
from tests.bot.discord.test_commands import PROBLEMS, classroom
from tests.bot.slack.conftest import school, slack  # noqa: F401
from tests.bot.slack.test_commands import answer
from tests.bot.web.site import open_site
from tests.standins.product import run

SETS = (
    HomeworkSet("w1", "Week *1*", ("ohm-1",), due="2199-01-08"),
    HomeworkSet("w2", "Week 2", tuple(entry.id for entry in PROBLEMS[1:]), opens="2199-01-09"),
)


async def test_on_discord():
    async with classroom(sets=SETS) as room:

        async def told(command, **options):
            result = await room.ada.slash(room.channel, command, **options)
            return result.response.content

        homework = await told("homework")
        assert "**Week \\*1\\***\nDue Tue 2199-01-08 23:59 (UTC)\n1 of 1 done" in homework
        assert "wave" not in homework + await told("progress")
        assert "can't find problem" in await told("problem", id="wave-1")
        assert await room.ada.autocomplete(room.channel, "problem", "id", "wave") == []


async def test_on_slack(school, slack):  # noqa: F811
    course = replace(school.default, problems=PROBLEMS, sets=SETS)
    school.courses[course.id] = school.default = course
    homework = await answer(slack, school.ada, school.physics, "homework")
    assert "0 of 1 done" in homework
    assert "staff see your badges" in homework
    listed = await answer(slack, school.ada, school.physics, "problem wave-1")
    assert listed.endswith("Problems you can pick: ohm-1")


async def test_on_the_page():
    course = Course("physics", "Physics", problems=(*PROBLEMS, Entry("free", "?", "1")), sets=SETS)
    async with open_site(SimpleNamespace(courses={course.id: course}, default=course)) as site:
        [listed] = (await site.get("/api/courses")).json()["courses"]
    assert [problem["id"] for problem in listed["problems"]] == ["ohm-1", "free"]


def test_in_the_terminal(tmp_path):
    course = tmp_path / "physics.yaml"
    course.write_text(
        "problems: [{id: q1, text: Solve 2x = 10., answer: x = 5}]\n"
        "sets: [{id: w1, name: Week 1, problems: [q1], due: 2026-01-08}]"
    )
    typed = "/homework\nq1\nx = 10/2 = 5\n/homework"
    before, after = run(tmp_path, "chat", input=typed, TUTORGATE_COURSE=course).stdout.split(
        "but is marked late"
    )
    assert "0 of 1 done" in before
    assert "1 of 1 done, 1 late" in after
