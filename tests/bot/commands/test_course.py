import pytest
from typer.testing import CliRunner

from bot.commands.course import app

KEY = "Question,Answer,Hint,Marks\nA cell gives 24 V to a 3 Ω lamp. What current flows?,8 A,{},2\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(app, arguments)


def test_a_spreadsheet_becomes_a_course_that_passes_its_check(run, tmp_path):
    (tmp_path / "key.csv").write_text(KEY.format("Which law?"), "utf-8")
    imported = run("import", "key.csv")
    assert "Left out the columns: Marks." in imported.stderr
    (tmp_path / "key.yaml").write_text(imported.stdout, "utf-8")
    checked = run("check", "key.yaml")
    assert (checked.exit_code, checked.stdout) == (0, "key: 1 problem, no faults.\n")


def test_check_shows_samples_and_says_what_cannot_vary(run, tmp_path):
    story = "A tram reaches 12 m/s in 8 s. ({}) What is its {}?"
    rows = [
        "ID,Question,Answer,Vary",
        "line,Solve 3x + 5 = 26,x = 7,Yes",
        "fixed,Solve 2x = 8,x = 4,",
        "coat,A coat costs 120 and is cut by 35%. What does it cost now?,78,TRUE",
        f"tram-a,{story.format('a', 'acceleration')},1.5,是",
        f"tram-b,{story.format('b', 'distance')},48,no",
        "odd,Solve 5x = 10,x = 2,perhaps",
    ]
    (tmp_path / "key.csv").write_text("\n".join(rows), "utf-8")
    assert "Vary is 'perhaps'. Write yes or no." in run("import", "key.csv", "-o", "k.yaml").stderr
    checked = run("check", "k.yaml")
    heading, *samples = checked.stdout.splitlines()
    assert heading == "line varies. For example:" and len(set(samples)) == 2
    assert all("Solve" in sample and "Answer: x = " in sample for sample in samples)
    assert "warning: problem 'coat': It cannot vary, so it is taught as written" in checked.stderr
    assert "Put the parts in one entry" in checked.stderr
    assert checked.stderr.endswith("The tutor can teach all of it.\n")


def test_check_fails_on_a_hint_that_leaks(run, tmp_path):
    (tmp_path / "key.csv").write_text(KEY.format("Is it eight amps?"), "utf-8")
    run("import", "key.csv", "--output", "key.yaml")
    checked = run("check", "key.yaml")
    assert checked.exit_code == 1
    assert checked.stderr.startswith("key.yaml:8: warning: problem 'Q1': This hint gives away")
    assert checked.stderr.endswith("0 left out, 1 warning. The tutor can teach all of it.\n")


@pytest.mark.parametrize(
    ("zone", "summary"),
    [
        ("UTC", "0 fatal faults, 1 left out, 0 warnings. The tutor can teach the rest."),
        ("Mars", "1 fatal fault, 1 left out, 0 warnings. The tutor cannot start"),
    ],
)
def test_check_says_whether_the_course_can_be_taught(run, tmp_path, zone, summary):
    problems = "problems: [{id: a, text: t, answer: 1}, {id: b, colour: red}]"
    (tmp_path / "c.yaml").write_text(f"{problems}\ntimezone: {zone}")
    checked = run("check", "c.yaml")
    assert checked.exit_code == 1
    assert checked.stderr.startswith("c.yaml:1: left out: problem 'b': ")
    assert checked.stderr.splitlines()[-1].startswith(summary)


def test_import_writes_the_good_rows_and_fails_for_the_others(run, tmp_path):
    (tmp_path / "key.csv").write_text("Question,Answer\nOne?,\nTwo?,2", "utf-8")
    imported = run("import", "key.csv", "-o", "key.yaml")
    assert imported.exit_code == 1
    assert imported.stderr.startswith("key.csv:2: left out: problem 'Q1': The answer is empty.")
    assert run("check", "key.yaml").stdout == "key: 1 problem, no faults.\n"


def test_import_replaces_a_file_only_when_told_to(run, tmp_path):
    (tmp_path / "key.csv").write_text(KEY.format(""), "utf-8")
    output = tmp_path / "mine.yaml"
    output.write_text("my work")
    refused = run("import", "key.csv", "-o", "mine.yaml")
    assert (refused.exit_code, output.read_text()) == (1, "my work")
    assert "--force" in refused.stderr
    assert run("import", "key.csv", "-o", "mine.yaml", "--force").exit_code == 0
    assert "answer: 8 A" in output.read_text("utf-8")


def test_an_imported_course_is_named_after_its_own_file(run, tmp_path):
    (tmp_path / "key (2).csv").write_text(KEY.format(""), "utf-8")
    run("import", "key (2).csv", "-o", "physics.yaml")
    assert run("check", "physics.yaml").stdout.startswith("physics: 1 problem")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (("import", "missing.csv"), "Check the path"),
        (("import", "key.csv", "--encoding", "klingon"), "--encoding"),
        (("import", "key.csv", "-o", "no/where.yaml"), "Check the path"),
        (("check", "key.csv"), "course import"),
    ],
)
def test_a_mistaken_command_says_what_to_do(run, tmp_path, arguments, says):
    (tmp_path / "key.csv").write_text(KEY.format(""), "utf-8")
    result = run(*arguments)
    assert result.exit_code == 1
    assert says in result.stderr


def test_a_merge_counts_the_rows_that_could_not_be_read(run, tmp_path):
    (tmp_path / "mine.yaml").write_text("staff: [U0123456789]\n")
    (tmp_path / "key.csv").write_text("Question,Answer\nHow many legs?,4\nOne?,", "utf-8")
    assert "left out: 1" in run("import", "key.csv", "-o", "mine.yaml", "--force").stderr


def test_importing_again_merges_and_keeps_the_rest_of_the_file(run, tmp_path):
    own = "staff: [U0123456789]  # Grace\n"
    own += "problems:\n  - id: Q1\n    text: One?\n    answer: 2  # sure?\n"
    (output := tmp_path / "mine.yaml").write_text(own)
    (tmp_path / "key.csv").write_text("Question,Answer\nHow many legs?,4\nOne?,1", "utf-8")
    imported = run("import", "key.csv", "-o", "mine.yaml", "--force")
    assert "Changed Q1: answer: 2 → 1" in imported.stderr
    added = "  - id: Q2\n    text: How many legs?\n    answer: '4'\n"
    assert output.read_text() == own.replace("2  #", "'1'  #") + added
