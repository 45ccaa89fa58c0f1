import asyncio
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from structlog.testing import capture_logs
from typer.testing import CliRunner

from adapters.courses.library import Library
from adapters.courses.notes import pdf, reading
from adapters.courses.notes.cutting import MAX_BYTES, cut_markdown, cut_plain
from adapters.courses.notes.index import NotesIndex, indexed
from adapters.courses.notes.shelf import Shelf
from bot.cli import app
from core.passage import Passage
from core.ports import TooHeavy
from tests.lesson import InlinePool
from tests.standins.pdf import write_pdf

NOTES = """---
title: Year 12
---
# Revision

## The *chain* rule

To differentiate a function of a function, multiply the two derivatives:

$$dy/dx = dy/du \\times du/dx$$

Worked example: by the chain rule, (2x + 1)^3 gives 6(2x + 1)^2.

<!-- The exam has a trapezium in it. -->

## Newton's second law

The resultant force changes the motion of a body: F = ma.

## Circles

### Area

Multiply π by the square of the radius.

## Work

A force that moves its point transfers energy.

## Averages

The mean is the total divided by the count.

## Inequalities

Reverse the inequality sign when you divide by a negative number.

## Factorising

```
# not a heading
```

## 動量守恆

沒有外力時，系統的總動量不變。

## 功

力乘以沿著力的方向的位移。

## 牛頓第二運動定律

物體的加速度與合力成正比，與質量成反比。

## 一元一次不等式

兩邊同除以負數時，不等號要變號。

## 其他

理想氣體遵守 PV = nRT。

圓的面積是 πr²。

光速很快。
"""


@pytest.fixture(scope="module")
def index():
    return NotesIndex(indexed(cut_markdown("notes.md", NOTES)))


@pytest.mark.parametrize(
    ("question", "heading"),
    [
        ("whats the chain rule", "The chain rule"),
        ("sorry, how does the CHAIN RULE work again?", "The chain rule"),
        ("my friend and I disagree on 3b. What's the chain rule?", "The chain rule"),
        ("remind me of newtons 2nd law", "Newton's second law"),
        ("what's the formula for the area of a circle", "Area"),
        ("what is work?", "Work"),
        ("what does work mean", "Work"),
        ("how do i find the mean", "Averages"),
        ("why do we flip the inequality sign when dividing by negatives", "Inequalities"),
        ("how do I factorize", "Factorising"),
        ("什麼是動量守恆？", "動量守恆"),
        ("老師我忘記動量的定義了", "動量守恆"),
        ("功是什麼", "功"),
        ("請問牛頓第二定律的公式", "牛頓第二運動定律"),
        ("不等式怎麼解", "一元一次不等式"),
        ("理想氣體是什麼", "其他"),
        ("圓面積怎麼算", "其他"),
        ("圓的面積公式", "其他"),
        ("chain rule 是什麼意思", "The chain rule"),
    ],
)
def test_a_question_finds_its_section(index, question, heading):
    assert index.search(question, "en")[0].source == f"notes.md, {heading}"


@pytest.mark.parametrize(
    "question",
    [
        *("what is the product rule", "area of a trapezium?", "Newton's third law of motion"),
        *("the second law of thermodynamics", "what do you mean?", "can you check my work"),
        *("what's the formula", "i dont get it", "x = 4", "", "year 12", '" OR * NEAR('),
        *(
            "什麼是角動量守恆",
            "牛頓第三運動定律是什麼",
            "這題怎麼算",
            "我不懂",
            "什麼是功率",
            "什麼是光",
        ),
    ],
)
def test_nothing_is_found_rather_than_something_unrelated(index, question):
    assert index.search(question, "en") == []


def test_a_formula_stays_with_its_sentence_and_a_worked_example_stands_apart(index):
    rule, example = index.search("chain rule", "en")
    assert rule.text.startswith("To differentiate") and rule.text.endswith("du/dx$$")
    assert example.text.startswith("Worked example")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text("ab Z.。動量\n#\"'*-(ⅷ²", max_size=60), st.integers(1, 60))
def test_any_text_is_cut_short_and_whole_and_can_be_asked(index, text, times):
    pieces = cut_plain("a.txt", text * times)
    assert all(0 < len(piece.text.encode()) <= MAX_BYTES for piece in pieces)
    for letter in "aZ動":
        assert sum(piece.text.count(letter) for piece in pieces) == text.count(letter) * times
    assert len(index.search(text, "en")) <= 3


async def read(path):
    return await reading.read_notes(path, reading.note_files(path), InlinePool())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
@pytest.mark.parametrize("name", ["a.md", "A.TXT"])
async def test_text_is_read_as_editors_save_it(tmp_path, name, encoding):
    heading = "# 動量" if name == "a.md" else "動量"
    text = f"{heading}\r\n\r\n物體的質量乘以速度，就是它的動量。\r\n"
    (tmp_path / name).write_bytes(text.encode(encoding))
    [passage] = NotesIndex((await read(tmp_path)).index).search("動量是什麼", "zh-TW")
    assert passage.source == f"{name}，動量"
    assert passage.text.endswith("物體的質量乘以速度，就是它的動量。")


async def test_a_pdf_is_cited_by_page_with_its_broken_lines_joined(tmp_path):
    impulse = [
        "Impulse",
        "A force that acts on a body for a short time brings about a change in its momen-",
        "tum, which we call the impulse.",
        "J = F t",
        "Friction",
        "It opposes sliding.",
    ]
    chinese = ["浮力", "物體在液體中所受到的向上的力，大小等於它所排開的液體的重", "量。"]
    pages = [["Filler on a page."]] * reading.PAGES_A_JOB + [impulse, chinese]
    write_pdf(tmp_path / "book.pdf", pages, password="", owner_password="only against editing")
    index = NotesIndex((await read(tmp_path / "book.pdf")).index)
    text = f"Impulse\n{impulse[1][:-1]}{impulse[2]}\nJ = F t"
    assert index.search("what is momentum", "en") == [Passage(text, "book.pdf, page 51")]
    assert index.search("什麼是重量", "zh-TW")[0].source == "book.pdf，第 52 頁"


async def test_a_pdf_with_an_embedded_font_is_read(tmp_path):
    figure = Figure()
    figure.text(0.1, 0.5, "Density is mass per unit volume.")
    figure.savefig(tmp_path / "slide.pdf")
    [passage] = NotesIndex((await read(tmp_path)).index).search("what is density", "en")
    assert passage == Passage("Density is mass per unit volume.", "slide.pdf, page 1")


async def test_each_file_that_cannot_be_used_is_named_with_its_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 3)
    monkeypatch.setattr(reading, "MAX_CHARACTERS", 1000)
    write_pdf(tmp_path / "scan.pdf", [[], ["2"]])
    write_pdf(tmp_path / "mostly.pdf", [["A cover."], [], []])
    write_pdf(tmp_path / "locked.pdf", [["Secret."]], password="open")
    write_pdf(tmp_path / "long.pdf", [["Page."]] * 4)
    (tmp_path / "cut.pdf").write_bytes((tmp_path / "long.pdf").read_bytes()[:200])
    (tmp_path / "wordy.txt").write_text("word " * 300)
    for name in ("empty.md", "big.pdf", "big.txt", "slides.pptx", "figure.png", "._good.md"):
        (tmp_path / name).touch()
    for name in ("big.pdf", "big.txt"):
        os.truncate(tmp_path / name, 51 * 2**20)
    (tmp_path / "week 1").mkdir()
    (tmp_path / "week 1" / "good.md").write_text("Speed is distance over time.")
    notes = await read(tmp_path)
    assert {fault.file.name: fault.cause for fault in notes.faults} == {
        "scan.pdf": "The PDF has no text, so it is probably scanned.",
        "mostly.pdf": "2 of its 3 pages have no text, so they are probably scanned.",
        "locked.pdf": "The PDF is encrypted with a password.",
        "long.pdf": "The PDF has 4 pages, and the limit is 3.",
        "cut.pdf": "The file is damaged, or is not what its name says.",
        "wordy.txt": "It takes the notes over 1,000 characters.",
        "empty.md": "The file is empty.",
        "big.pdf": "The PDF is over 50 MB.",
        "big.txt": "The file is over 20 MB.",
        "slides.pptx": "This is not Markdown, text or PDF.",
    }
    assert NotesIndex(notes.index).search("what is speed", "en")[0].source == "good.md"


async def test_a_file_that_is_too_heavy_for_the_pool_is_left_out(tmp_path):
    class Overloaded:
        async def run(self, job, *arguments):
            raise TooHeavy

    [fault] = (await reading.read_notes(tmp_path, [tmp_path / "a.pdf"], Overloaded())).faults
    assert "a.pdf: left out: notes: Reading it takes too much time or memory." in str(fault)


def test_course_check_names_the_file_and_the_cause(tmp_path):
    (tmp_path / "bare").mkdir()
    write_pdf(tmp_path / "scan.pdf", [[]])
    for id, notes in {"a": "scan.pdf", "b": "gone.md", "c": "bare"}.items():
        (tmp_path / f"{id}.yaml").write_text(f"notes: {notes}")
    checked = CliRunner().invoke(app, ["course", "check", str(tmp_path)])
    assert checked.exit_code == 1
    assert "scan.pdf: left out: notes: The PDF has no text" in checked.output
    assert "gone.md: left out: notes: There is no such file or folder." in checked.output
    assert "bare: left out: notes: The folder has no Markdown" in checked.output
    assert "3 left out, 0 warnings. The tutor can teach the rest." in checked.output


async def test_notes_load_in_the_background_and_follow_their_files_and_their_course(tmp_path):
    (course := tmp_path / "physics.yaml").write_text("notes: notes")
    library = Library.open(course)
    shelf = Shelf(library)

    async def until_found(*texts):
        async with asyncio.timeout(60):
            while tuple(p.text for p in await shelf.find(library.default, "speed?")) != texts:  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    with capture_logs() as logs:
        await shelf.load()
    assert "notes: left out: notes: There is no such file" in logs[0]["fault"]
    assert await shelf.find(library.default, "speed?") == ()

    watching = asyncio.gather(library.watch(0.02), shelf.watch(0.02))
    try:
        (tmp_path / "notes").mkdir()
        (tmp_path / "notes" / "a.md").write_text("Speed is how fast.")
        await until_found("Speed is how fast.")
        (tmp_path / "notes" / "a.md").write_text("Speed is a scalar.")
        await until_found("Speed is a scalar.")
        write_pdf(tmp_path / "b.pdf", [["Speed has no direction."]])
        course.write_text("notes: b.pdf")
        await until_found("Speed has no direction.")
        course.write_text("name: Physics")
        await until_found()
    finally:
        watching.cancel()
        await asyncio.gather(watching, return_exceptions=True)
