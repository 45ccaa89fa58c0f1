from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.courses import exporting, loading
from adapters.courses.faults import CourseError
from core.course import Enrolled, Entry, HomeworkSet
from core.staff.changes import with_problems

RIDE = Entry("ride-1", "速率: how fast? # 1\nSay.", "0.10 m/s", {"d": "1 m"}, "t = 10 s\nv = d / t")
OWN = "{id: a, text: Add., answer: 5}"


@pytest.fixture(autouse=True, scope="module")
def no_maths():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "_maths_flaws", lambda *_: [])
        yield


def export(file, entries):
    return exporting.export(file, lambda course: with_problems(course, entries)).after.problems


def is_within(old, new):
    rest = iter(new)
    return all(character in rest for character in old)


def test_a_problem_goes_after_the_last_and_nothing_else_moves(tmp_path):
    head = "# Autumn\nproblems:   # by week\n- id: a   # easy\n  text: 'Add.'\n  answer:   5\n"
    tail = "\n# Be kind\ntries: {before_help: 2}\n"
    (file := tmp_path / "c.yaml").write_text(head + tail)
    file.chmod(0o640)
    (link := tmp_path / "link.yaml").symlink_to(file)
    assert export(link, [Entry("b", "Halve 1.", "0.50")]) != ()
    assert file.read_text() == f"{head}- id: b\n  text: Halve 1.\n  answer: '0.50'\n{tail}"
    assert file.stat().st_mode & 0o777 == 0o640
    assert sorted(tmp_path.iterdir()) == [file, link]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        loading.SAMPLE.read_text("utf-8"),
        "name: 物理🦖",
        "name: P\n# the end",
        "---\n  name: P\n...\n",
        "problems:",
        "problems: # none yet\nname: P\n",
        "Problems: [] # none yet\nname: P\n",
        f"problems: [{OWN},] # one\nname: P\n",
        f"problems: &all\n    -   {OWN}\n    # more soon\nname: P",
        f"problems:\r\n  - {OWN}\r\n\r\nname: P\r\n",
        "problems:\n  - id: a\n    answer: 5\n    text: |\n      Add.\n      # of figs\nname: P\n",
        "problems:\n  - id: a\n    answer: 5\n    text: >\n      Add.",
        '{"name": "P", "problems": [{"id": "a", "text": "Add.", "answer": 5}]}',
        '{"problems": []}',
        '{"name": "P"}',
    ],
    ids=lambda text: text[:30],
)
def test_any_layout_keeps_all_it_had_and_a_repeat_changes_nothing(tmp_path, text, encoding):
    (file := tmp_path / "c.yaml").write_bytes(text.encode(encoding))
    before = loading.load(file).course.problems
    assert export(file, [RIDE]) == (RIDE,)
    assert loading.load(file).course.problems == (*before, RIDE)
    written = file.read_bytes()
    assert is_within(text.replace(" []", ""), written.decode(encoding))
    assert export(file, [RIDE]) == ()
    assert file.read_bytes() == written


@settings(max_examples=60, deadline=None)
@given(st.text("a 電🦖\n\r\t\x07\x85\u2028#:'\"\\-{").map(lambda text: f"a{text}z"), st.booleans())
def test_whatever_a_ta_typed_reads_back(tmp_path_factory, text, is_json):
    file = tmp_path_factory.mktemp("export") / "c.yaml"
    file.write_text('{"problems": []}' if is_json else f"problems:\n  - {OWN}\n")
    export(file, [Entry("b", text, "1")])
    assert loading.load(file).course.problems[-1].text == text


@pytest.mark.parametrize(
    "text",
    ["staff: &s []\nslack_channels: *s\nproblems: *s\n", "problems:\n  - id: a\n", "name: [\n"],
)
def test_a_file_that_cannot_take_them_is_left_alone(tmp_path, text):
    (file := tmp_path / "c.yaml").write_text(text)
    with pytest.raises(CourseError):
        export(file, [RIDE])
    assert file.read_text() == text


def test_a_teachers_save_in_the_meantime_is_kept(tmp_path, monkeypatch):
    (file := tmp_path / "c.yaml").write_text("name: P\n")
    monkeypatch.setattr(exporting, "_reads_as", lambda *_: file.write_text("name: Q\n"))
    with pytest.raises(CourseError, match="changed meanwhile"):
        export(file, [RIDE])
    assert file.read_text() == "name: Q\n"


BLOCKS = """\
# Autumn
name: P
staff:
  - U1   # Grace
  - U2   # Alan
slack_channels: [C1, C2]  # both sections
problems:
  # Week 1
  - id: a
    text: Add.
    answer: 5   # checked
    solution: |
      x = 2 + 3

    hints:
      - One?
      - Two?

  # Week 2
  - {id: b, text: Halve., answer: 4, topic: halves}   # easy
  - text: Double.
    id: c
    answer: 8

# Be kind
mirror_flagged_only: false  # for now
"""


def test_corrections_removals_and_settings_touch_only_their_own_text(tmp_path):
    def edit(course):
        a, b, _ = course.problems
        problems = replace(a, answer="6", solution=""), replace(b, answer="2", topic="")
        course = replace(course, problems=problems, staff=("U2", "U3"), slack_channels=("C2",))
        return replace(course, mirror_flagged_only=True, sets=(HomeworkSet("w1", problems=("a",)),))

    (file := tmp_path / "c.yaml").write_text(BLOCKS)
    exporting.export(file, edit)
    assert file.read_text() == (
        BLOCKS.replace("  - U1   # Grace\n", "")
        .replace("# Alan\n", "# Alan\n  - U3\n")
        .replace("C1, ", "")
        .replace("5   #", "'6'   #")
        .replace("    solution: |\n      x = 2 + 3\n", "")
        .replace("4, topic: halves", '"2"')
        .replace("  - text: Double.\n    id: c\n    answer: 8\n", "")
        .replace("false", "true")
        + "sets:\n  - id: w1\n    problems:\n      - a\n"
    )


WORDS = st.sampled_from(["", "One?", "Two?", "a: #1\nb"])
LISTS = st.lists(WORDS.filter(bool), max_size=2).map(tuple)
VERSIONS = st.none() | st.fixed_dictionaries(
    {}, optional={"text": WORDS.filter(bool), "solution": WORDS, "hints": LISTS, "topic": WORDS}
)
AS_JSON = (
    '{"problems": [{"id": "a", "text": "Add.", "answer": 5, "hints": ["One?"]}], "staff": "U1"}'
)


@settings(max_examples=25)
@given(
    st.sampled_from([BLOCKS, BLOCKS.replace("\n", "\r\n"), AS_JSON]),
    st.lists(VERSIONS, min_size=4, max_size=4),
    st.sets(st.sampled_from(["U1", "U2", "U3"])),
)
def test_any_change_reads_back(tmp_path_factory, text, versions, staff):
    (file := tmp_path_factory.mktemp("export") / "c.yaml").write_bytes(text.encode())
    course = loading.load(file).course
    pairs = zip([*course.problems, RIDE], versions, strict=False)
    problems = tuple(replace(entry, **keys) for entry, keys in pairs if keys is not None)
    students = (Enrolled("007", "Ada"),)
    wanted = replace(course, problems=problems, staff=(*sorted(staff),), students=students)
    exporting.export(file, lambda _: wanted)
    assert astuple(loading.load(file).course) == astuple(wanted)
