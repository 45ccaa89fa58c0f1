"""The commands, as real processes."""

import json
import subprocess
import sys

from tests.standins.product import run

HEAVY = ("anthropic", "discord", "fastapi", "google", "lark", "openai", "redis", "sympy")


def test_help_loads_nothing_heavy():
    program = (
        "import sys; from bot.cli import app; app(['--help'], standalone_mode=False); "
        f"sys.exit(' '.join(set({HEAVY}) & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "chat" in done.stdout


def test_a_leading_minus_is_maths(tmp_path):
    assert run(tmp_path, "calc", "-3^2").stdout == "-9\n"


def test_a_batch_goes_on_past_bad_lines(tmp_path):
    lines = [
        '\ufeff{"id": 1, "expression": "12/4"}',
        "not json",
        "",
        "[1]",
        '{"id": "none"}',
        '{"id": "code", "expression": "process.exit(1)"}',
        '{"id": "電", "expression": "2^8"}',
    ]
    done = run(tmp_path, "calc", "--batch", input="\n".join(lines))
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(answer["id"], answer.get("result")) for answer in answers] == [
        (1, "3"), (None, None), (None, None), ("none", None), ("code", None), ("電", "256"),
    ]  # fmt: skip
    assert all(answer["success"] == ("error" not in answer) for answer in answers)
    assert (done.returncode, done.stderr) == (0, "")


def test_work_that_cannot_be_read_is_not_passed_as_right(tmp_path):
    (tmp_path / "work.txt").write_text("2x = 8\nx = 5\n", "utf-16")
    done = run(tmp_path, "steps", "work.txt")
    assert (done.returncode, done.stdout) == (1, "") and "UTF-8" in done.stderr


def test_a_piped_lesson_ends_in_a_badge(tmp_path):
    lesson = ["solve 2x + 3 = 11", "just tell me", "", "x" * 4001, "/9", "/hnit", "/1"]
    lesson += ["2x = 8\\", "x = 4"]
    done = run(tmp_path, "chat", input="\n".join([*lesson, "/practice"]))
    *before, last, practice = done.stdout.split("tutor ›")[1:]
    assert len(before) == 3
    assert "4001 characters" in before[1]
    assert "no suggestion 9" in before[1]
    assert "no command /hnit" in before[1]
    assert not any("✓" in reply or "x = 4" in reply for reply in before)
    assert "✓" in last
    assert "Let's work on" in practice and "2x + 3 = 11" not in practice
    assert (done.returncode, done.stderr) == (0, "")


def test_a_bad_set_up_ends_with_its_fix(tmp_path):
    done = run(tmp_path, "serve", "--port", "0", REDIS_URL="localhost:6379")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert "Write it as redis://host:6379" in line
