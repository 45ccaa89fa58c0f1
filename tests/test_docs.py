"""The manual's tables, links and examples are true of the code."""

import re
import shlex
from dataclasses import fields
from pathlib import Path

import pytest
import typer.main
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings
from core.course import Course, Entry
from docs.generate import filled
from tests.standins.product import Serve, run

ROOT = Path(__file__).parent.parent
READMES = sorted(ROOT.glob("README*.md"))
PAGES = [*READMES, *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return (ROOT / page).read_text("utf-8")


def blocks(page, language):
    return re.findall(f"^```{language}\n(.*?)^```", read(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_generated_tables_are_fresh(page):
    assert read(page) == filled(page), "Run: make docs"


@each_page
def test_links_and_paths_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', read(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    for path in re.findall(r"`((?:core|adapters|bot|tests|benchmarks)/[a-z_\d/.-]*)`", read(page)):
        assert (ROOT / path).exists(), path


@each_page
def test_commands_and_their_flags_exist(page):
    for written in re.findall(r"(?:`|^|bot |yaml )tutorgate ([a-z][^`#>|\n]*)", read(page), re.M):
        if written.startswith(("is ", "runs ")):
            continue
        command, words = typer.main.get_command(app), shlex.split(written)
        while words and hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert {word for word in words if word.startswith("--")} <= flags, written


def test_every_setting_and_course_key_is_in_the_reference():
    settings = [name.upper() for name in Settings.model_fields]
    keys = [field.name for kind in (Course, Entry) for field in fields(kind)]
    assert [name for name in settings + keys if f"`{name}`" not in read("docs/reference.md")] == []
    assert [name for name in settings if f"\n{name}=" not in read(".env.example")] == []


@pytest.mark.parametrize("page", READMES, ids=lambda page: page.name)
def test_the_lesson_in_the_readme_is_real(page, tmp_path):
    [lesson] = blocks(page, "text")
    lines = [line.partition("› ")[2] for line in lesson.splitlines()]
    heard = run(tmp_path, "chat", input="\n".join(lines[::2])).stdout.split(" › ")[1:]
    for shown, reply in zip(lines[1::2], heard, strict=True):
        assert shown in reply


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "yaml")], ids=lambda page: page.name
)
def test_every_example_of_a_course_file_passes_the_check(page, tmp_path):
    for example in blocks(page, "yaml"):
        (course := tmp_path / "course.yaml").write_text(example, "utf-8")
        checked = CliRunner().invoke(app, ["course", "check", str(course)])
        assert checked.exit_code == 0 and "no faults" in checked.output, checked.output


def test_the_guards_example_is_a_leak(tmp_path):
    [example] = blocks("docs/guard.md", "sh")
    assert run(tmp_path, *shlex.split(example)[1:]).stdout == "leaks\n"


def test_the_apis_example_is_answered_with_the_fields_that_its_page_lists(tmp_path, cold_start):
    [example] = blocks("docs/http.md", "sh")
    message = re.search(r'"message": "(.*)"', example)[1]
    with Serve(tmp_path) as server:
        answer = server.say(message)
    assert [
        name for name in answer | answer["data"] if f"`{name}`" not in read("docs/http.md")
    ] == []
