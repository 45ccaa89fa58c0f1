import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.courses import exporting, loading
from adapters.courses.exporting import export
from adapters.courses.faults import CourseError
from core.course import Entry

RIDE = Entry("ride-1", "速率: how fast? # 1\nSay.", "0.10 m/s", {"d": "1 m"}, "t = 10 s\nv = d / t")
OWN = "{id: a, text: Add., answer: 5}"


@pytest.fixture(autouse=True, scope="module")
def no_maths():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(loading, "_maths_flaws", lambda *_: [])
        yield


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


@pytest.mark.parametrize("text", [f"problems: {OWN}\n", "problems:\n  - id: a\n", "name: [\n"])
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
