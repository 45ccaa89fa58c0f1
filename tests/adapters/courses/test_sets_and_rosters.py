"""What `course check` says of homework sets, and the rosters that teachers have."""

import pytest
from openpyxl import Workbook

from adapters.courses import loading
from adapters.courses.faults import CourseError
from adapters.courses.roster import read_roster
from core.course import Enrolled

KEY = "problems:\n  - {id: ohm-1, text: What is 12 V over 4 Ω?, answer: 3 A}\n"
ADA, BEN = "123456789012345678", "223456789012345678"


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "_maths_flaws", lambda *_: [])  # which would start a process

    def faults(text):
        (file := tmp_path / "c.yaml").write_text(KEY + text, "utf-8")
        try:
            found = loading.load(file, thorough=True).faults
        except CourseError as error:
            found = error.faults
        return "\n".join(map(str, found)).replace(f"{tmp_path}/", "")

    return faults


@pytest.mark.parametrize(
    ("sets", "fault"),
    [
        ("- {id: a, problems: [ohm-2]}", "4: warning: The set 'a' has 'ohm-2', which is not a"),
        ("- {id: a, problems: [ohm-1, OHM-1]}", "4: warning: The set 'a' has 'OHM-1' twice"),
        ("- {id: a}", "4: warning: The set 'a' has no problems"),
        ("- {id: a, problems: ohm-1}\n- {id: A, problems: ohm-1}", "5: fatal: The set id 'A' is"),
        ("- {id: a, problems: ohm-1, due: friday}", "4: fatal: 'friday' is not a date"),
        ("- {id: a, problems: ohm-1, due: 2027-02-30}", "4: fatal: '2027-02-30' is not a date"),
        (
            "- {id: a, problems: ohm-1, opens: 2027-01-09, due: 2027-01-08}",
            "4: fatal: The set 'a' is due",
        ),
    ],
)
def test_a_faulty_set_is_named_with_its_line(check, sets, fault):
    assert check(f"sets:\n{sets}").startswith(f"c.yaml:{fault}")


@pytest.mark.parametrize("due", ["2027-01-08", "2027/1/8 3pm", "2027-01-08T09:00"])
def test_a_set_may_be_due_on_the_day_that_it_opens(check, due):
    assert check(f"sets:\n- id: a\n  problems: [ohm-1]\n  opens: 2027-01-08\n  due: {due}") == ""


def test_the_check_reads_the_roster_but_the_course_is_taught_without_it(check):
    assert check("roster: class.csv").startswith("class.csv: warning: No such file")
    assert "fatal: An earlier" in check(f"students: [{{id: a, discord: {ADA}}}, {{id: A}}]")


def roster(tmp_path, text, encoding="utf-8"):
    (file := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    return read_roster(file)


def test_canvass_own_list_with_a_column_added(tmp_path):
    read = roster(
        tmp_path,
        "Student,ID,SIS User ID,SIS Login ID,Section,Discord ID\n"
        "    Points Possible,,,,,\n"
        f'"Lovelace, Ada",71,00123,ada@school.edu,9A,{ADA}\n'
        '"Student, Test",99,,abc,9A,\n',
    )
    assert read.students == (Enrolled("00123", "Lovelace, Ada", ADA, "", "ada@school.edu", "9A"),)
    assert read.faults == ()


def test_moodles_own_list_and_a_row_for_each_account(tmp_path):
    read = roster(
        tmp_path,
        "First name;Last name;ID number;Account\n"
        f"Ada;Lovelace;s1;discord-{ADA}\nAda;Lovelace;s1;slack-U012ABCDEF\n小明;王;s2;\n",
    )
    assert read.students == (
        Enrolled("s1", "Ada Lovelace", ADA, "U012ABCDEF"),
        Enrolled("s2", "王小明"),
    )


def test_a_big5_list_under_a_title(tmp_path):
    read = roster(
        tmp_path, f"九年一班名冊\n\n班級,學號,姓名,Discord\n901,１１０１,陳怡君,{ADA}\n", "cp950"
    )
    assert read.students == (Enrolled("1101", "陳怡君", ADA, section="901"),)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (f"s2,Ben,{ADA}", "Two students have the account"),
        ("s2,Ben,2.23457E+17", "has rounded a Discord id"),
        ("s2,Ben,wangxiaoming", "is not a Discord or Slack id"),
        (f"s1,Ben,{BEN}", "Another student also has the id"),
        (f"1101.0,Ben,{BEN}", "has turned the id into 1101.0"),
        (f"n/a,Ben,{BEN}", "no school id"),
        (f",Ben,{BEN}", "no school id"),
    ],
)
def test_an_account_in_doubt_is_joined_to_nobody(tmp_path, row, cause):
    read = roster(tmp_path, f"Student ID,Name,Discord\ns1,Ada,{ADA}\n{row}\n")
    assert (read.faults[-1].line, cause in read.faults[-1].cause) == (3, True)
    assert [each.name for each in read.students if each.accounts] == ["Ada"] * (ADA not in row)


def test_a_workbook_keeps_leading_zeros_and_tells_of_an_id_that_it_rounded(tmp_path):
    book = Workbook()
    for row in (["Student ID", "Discord ID"], [123, ADA], ["s2", int(BEN)]):
        book.active.append(row)
    book.active["A2"].number_format = "000000"
    book.save(tmp_path / "class.xlsx")
    read = read_roster(tmp_path / "class.xlsx")
    assert read.students == (Enrolled("000123", discord=ADA), Enrolled("s2"))
    assert "rounded" in read.faults[0].cause


def test_another_kind_of_sheet_is_refused(tmp_path):
    with pytest.raises(CourseError, match="Head one column Student ID"):
        roster(tmp_path, "Question,Answer\n1+1,2\n")
    with pytest.raises(CourseError, match="has turned the id into"):
        roster(tmp_path, f"Student ID,Discord\n1.1E+07,{ADA}\n")
