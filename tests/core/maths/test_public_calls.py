"""The calls that the manual names keep their names, wherever their code lives."""

import doctest
from pathlib import Path

from core.maths import calculate, check, compare, evaluate, parse, prose, show, solve, steps, tasks


def test_each_named_call_works_under_its_name():
    assert check.check("3000 mA", "3 A").verdict == "correct"
    assert calculate.calculate("12 V / 4 Ω") == "3 A"
    assert [found.text for found in prose.find_maths("so 2x = 8 then")] == ["2x = 8"]
    assert show.show(solve.solve(tasks.read_task("solve 2x = 8"))) == "x = 4"
    assert steps.first_wrong_line("2x = 8\nx = 5") == 2
    assert evaluate.evaluate(parse.readings("1 + 2")[0]).size == 3
    assert compare.equivalent(parse.parse("2x"), parse.parse("x + x"))
    assert compare.compare(parse.parse("1/2"), parse.parse("0.5")).verdict == "correct"


def test_the_manuals_python_session_runs_as_printed():
    page = Path(__file__).parents[3] / "docs" / "maths.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried and not failed
