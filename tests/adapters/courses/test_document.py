import json

import pytest

from adapters.courses.document import Document
from adapters.courses.faults import CourseError
from core.course import Entry, Law, Tries


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        file = tmp_path / "physics.yaml"
        file.write_text(text, encoding)
        document = Document(file)
        try:
            return document.course("physics"), document.faults
        except CourseError as error:
            return None, error.faults

    return read


def test_every_value_is_text_until_its_key_says_otherwise(read):
    course, faults = read("""
Name: no
discord-channels: 0123456789012345678
private_threads: Yes
tries: {before_help: 2}
problems:
  - {id: 1.10, text: 2024-01-02, answer: 0.10, givens: {n: 1e3}, hints: [Which law?, ~]}
  - {id: 007, text: null, answer: 1:30, hints: Only one., solution: }
""")
    assert not faults
    assert (course.name, course.discord_channels) == ("no", ("0123456789012345678",))
    assert (course.private_threads, course.tries) == (True, Tries(before_help=2))
    assert course.problems == (
        Entry("1.10", "2024-01-02", "0.10", {"n": "1e3"}, hints=("Which law?", "~")),
        Entry("007", "null", "1:30", hints=("Only one.",)),
    )


@pytest.mark.parametrize("spelling", ["zh", "zh-tw", "zh-Hant", "zh_TW", "中文"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_chinese_goes_by_several_names_and_encodings(read, spelling, encoding):
    assert read(f"language: {spelling}", encoding)[0].language == "zh-TW"


def test_json_is_a_course_too(read):
    course, _ = read(json.dumps({"problems": [{"id": 1, "text": "🍎 é?", "answer": 2.5}]}))
    assert course.problems == (Entry("1", "🍎 é?", "2.5"),)


def test_parts_may_share_keys_through_an_anchor(read):
    course, _ = read("problems:\n- &a {id: a, text: t, answer: 1}\n- {<<: *a, id: b}")
    assert course.problems[1] == Entry("b", "t", "1")


def test_one_name_serves_a_formula_in_every_language(read):
    course, _ = read(
        "formulas:\n- {formula: y = x, names: Mine, units: {y: m, x: }, aliases: {x: e}}"
    )
    names = {"en": "Mine", "zh-TW": "Mine"}
    assert course.formulas == (Law("y = x", {"y": "m", "x": ""}, names, {"x": ("e",)}),)


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        ("name: a\nproblms: []", 2, "Did you mean 'problems'?"),
        ("problems:\n- id: a\n  text: t\n  anwser: 1", 4, "Did you mean 'answer'?"),
        ("colour: red", 1, "Use one of: name, language"),
        ("problems:\n- id: a\n  text: t\n  answer:", 4, "has no answer"),
        ("problems:\n- id: a\n  text: t\n  answer: [1, 2]", 4, "quotes"),
        ("problems:\n- {id: a, text: t, answer: 1,\n   hints: [Think: why]}", 3, "quotes"),
        ("name: a\nname: b", 2, "given twice"),
        ("language: fr", 1, "en or zh-TW"),
        ("tries:\n  before_help: three", 2, "whole number"),
        ("private_threads: maybe", 1, "true or false"),
        ("name: a\nproblems:\n- text: Solve: x", 3, "quotes"),
        ("name: 'a\nlanguage: en\n\n", 1, "not YAML"),
        ("problems:\n\t- id: a", 2, "spaces"),
        ("name: é\nlanguage: \x00", 2, "control character"),
        ("", 1, "not a course"),
        ("name: " + "[" * 600, None, "nest"),
    ],
    ids=range(16),
)
def test_a_fault_gives_its_line_and_its_fix(read, text, line, says):
    _, [fault] = read(text)
    assert fault.line == line
    assert says in str(fault)


def test_another_encoding_is_refused_with_the_fix(read):
    _, [fault] = read("language: en\nname: café", "cp1252")
    assert str(fault).endswith(":2: fatal: This is not UTF-8 text. Save the file as UTF-8.")
