import pytest

from bot.commands.questions import KINDS, answer
from core.ports import TooHeavy


class InThisProcess:
    async def run(self, job, *arguments):
        return job(*arguments)


class Failing:
    def __init__(self, error):
        self._error = error

    async def run(self, job, *arguments):
        raise self._error


CHECK = {"student": "3000 mA", "reference": "3 A"}
STEPS = {"work": "2x + 3 = 11\n2x = 14\nx = 7"}
LEAKS = {"answer": "7", "context": ["What is x?"], "reply": "What could you undo first?"}


@pytest.mark.parametrize(
    ("command", "fields", "expected"),
    [
        ("check", CHECK, {"verdict": "correct"}),
        ("check", {"student": "5", "reference": 3}, {"verdict": "incorrect"}),
        ("steps", STEPS, {"first_wrong_line": 2}),
        ("leaks", LEAKS, {"leaks": False}),
        ("leaks", LEAKS | {"reply": "So x = 7."}, {"leaks": True}),
    ],
)
async def test_each_command_answers(command, fields, expected):
    assert expected.items() <= (await answer(KINDS[command], fields, InThisProcess())).items()


async def test_what_is_too_heavy_is_never_wrong_and_never_safe():
    pool = Failing(TooHeavy())
    assert (await answer(KINDS["check"], CHECK, pool))["verdict"] == "unclear"
    assert await answer(KINDS["leaks"], LEAKS, pool) == {"leaks": True}
    assert (await answer(KINDS["steps"], STEPS, pool))["error"]["code"] == "too-heavy"


async def test_a_fault_of_ours_is_an_error_line():
    found = await answer(KINDS["check"], CHECK, Failing(KeyError()))
    assert found["error"]["code"] == "internal"


async def test_solve_gives_the_problem_as_read_or_says_why_not():
    found = await answer(KINDS["solve"], {"question": "pls factorise x^2-9"}, InThisProcess())
    assert found == {"success": True, "problem": "factor x² - 9", "answer": "(x - 3)(x + 3)"}
    found = await answer(KINDS["solve"], {"question": "the last digit of 7^5"}, InThisProcess())
    assert (found["success"], found["error"]["code"]) == (False, "not-exact")
