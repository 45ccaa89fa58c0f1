from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from adapters.courses import importing
from adapters.courses.document import Document
from adapters.courses.faults import CourseError
from adapters.courses.importing import Importer, as_yaml, imported
from core.course import Course, Entry


@pytest.fixture
def from_csv(tmp_path):
    def read(text, encoding="utf-8", **options):
        file = tmp_path / "key.csv"
        file.write_bytes(text.encode(encoding))
        return Importer(file, **options).course()

    return read


@pytest.fixture
def from_cell(tmp_path):
    def read(value, number_format="General"):
        book = Workbook()
        book.active.append(["Notes for staff"])
        sheet = book.create_sheet("Key")
        for row in (["Week 3"], [], [None, "No.", "Question", "Answer"], [None, 1.0, "How much?"]):
            sheet.append(row)
        sheet["D4"] = value
        sheet["D4"].number_format = number_format
        book.save(tmp_path / "key.xlsx")
        [entry] = Importer(tmp_path / "key.xlsx").course().problems
        assert entry.id == "1"
        return entry.answer

    return read


@pytest.mark.parametrize(
    "text",
    [
        'id,text,answer\n1,"Far, café?",2.5 m',
        "Week 3;;\r\n;;\r\n No. ;QUESTION;Correct answer\r\n\r\n1;Far, café?;2,5 m\r\n;;\r\n",
        "sep=;\nAnswer (m);Question Text;#\n2,5;Far, café?;1.0\n",
        "Question\tText\tAnswers\tUnits\nChapter 1\n１\tFar, café?\t２．５\tm\nTotal\t\t2.5",
        'ID,Qeustion,Answer,Marks\n,,-,\n1,"Far, café?","2,5 m",3\nID,Qeustion,Answer,Marks',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_key_however_it_was_saved(from_csv, text, encoding):
    assert from_csv(text, encoding).problems == (Entry("1", "Far, café?", "2.5 m"),)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("A café’s 20 °C tank holds 5 m³. What is ½ of it?", "cp1252"),
        ("What is 6 × 7?", "cp1252"),
        ("What is 6 × 7?", "utf-8"),
        ("∫√x÷π≈Ω²³±∞ 🍎🍎🍎?", "utf-8"),
        ("電阻是 3 Ω？", "utf-8"),
        ("電阻是多少？", "cp950"),
    ],
)
def test_a_spreadsheets_own_encoding_is_read(from_csv, text, encoding):
    assert from_csv(f"Question,Answer\n{text},1", encoding).problems[0].text == text


def test_every_column_in_chinese(from_csv):
    course = from_csv(
        "題號;題目;答案;單位;已知;公式;提示1;提示2\n"
        '3-1;功率是多少？;4,5;W;"V=1,5 V，R=0,5 Ω";"I=V/R;P=V*I";先求電流;再求功率',
        "cp950",
    )
    givens, hints = {"V": "1.5 V", "R": "0.5 Ω"}, ("先求電流", "再求功率")
    assert course.problems == (
        Entry("3-1", "功率是多少？", "4.5 W", givens, "I=V/R\nP=V*I", hints),
    )
    assert course.language == "zh-TW"


@pytest.mark.parametrize(
    ("cells", "answers"),
    [
        (["1,234", "2,5", "1.234"], ["1.234", "2.5", "1234"]),
        (["1,234", "2.5", "1.234"], ["1234", "2.5", "1.234"]),
        (["1.234,5", "1,234.5", "1 234,5", "0,125"], ["1234.5", "1234.5", "1234.5", "0.125"]),
        (["(2,5)", "2, 3", "x=2,y=3", "1,2,3"], ["(2,5)", "2, 3", "x=2,y=3", "1,2,3"]),
        (["(7.25)", "7.25-", "−7.25", "0.10"], ["-7.25", "-7.25", "-7.25", "0.10"]),
    ],
)
def test_the_file_shows_what_its_commas_mean(from_csv, cells, answers):
    course = from_csv("Question;Answer\n" + "\n".join(f"Why?;{cell}" for cell in cells))
    assert [entry.answer for entry in course.problems] == answers


def test_an_ambiguous_comma_is_asked_about(from_csv):
    text = "Question;Answer\nHow far?;1,234"
    with pytest.raises(CourseError, match=r"key.csv:2: .*1,234 may be 1.234 or 1234. Say which"):
        from_csv(text)
    assert from_csv(text, decimal_comma=True).problems[0].answer == "1.234"
    assert from_csv(text, decimal_comma=False).problems[0].answer == "1234"


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("2,Why?,", "answer is empty"),
        ("2,Why?,n/a", "answer is empty"),
        ("2,,5", "question is empty"),
        ("1,Why?,5", "repeated"),
        ("2,Why?,2-Jan", "date"),
        ("2,Why?,1月2日", "date"),
        ("2,Why?,#DIV/0!", "#DIV/0!"),
        ("2,Why?,2,5", "more cells than headings"),
    ],
)
def test_a_bad_row_is_left_out_and_named(tmp_path, row, says):
    (file := tmp_path / "key.csv").write_text(f"id,question,answer\n1,A?,4\n{row}\n3,B?,6", "utf-8")
    importer = Importer(file)
    assert [(e.id, e.answer) for e in importer.course().problems] == [("1", "4"), ("3", "6")]
    [fault] = importer.faults
    assert str(fault).startswith(f"{file}:3: left out: problem '{row[0]}': ")
    assert says in fault.cause


def test_a_bad_row_keeps_its_number(from_csv):
    course = from_csv("question,answer\nA?,1\nB?,#REF!\nC?,3")
    assert [entry.id for entry in course.problems] == ["Q1", "Q3"]


def test_an_open_quote_stops_the_import_since_it_hides_where_rows_end(from_csv):
    with pytest.raises(CourseError, match=r"key.csv:3: fatal: .*quotes"):
        from_csv('id,question,answer\n1,What?,4\n2,"Why?,5\n3,How?,6')


@pytest.mark.parametrize("text", ["", "a,b\n1,2", "Question,Answer", "PK\x03\x04 broken"])
def test_what_is_no_answer_key_is_refused(from_csv, text):
    with pytest.raises(CourseError):
        from_csv(text)


@pytest.mark.parametrize(
    ("value", "number_format", "answer"),
    [
        (8.0, "General", "8"),
        (1200, "#,##0", "1200"),
        (0.1 + 0.2, "General", "0.3"),
        (1.234, "General", "1.234"),
        (0.1, "0.00", "0.10"),
        (0.004, "0.00", "0.004"),
        (0.18, "0%", "18%"),
        (0.125, "0.00%", "12.50%"),
        (1 / 3, "# ?/?", "1/3"),
        (1.6e-19, "0.0E+00", "1.6e-19"),
        (-2.5, '0.0 "m/s^2"', "-2.5 m/s^2"),
        (-2.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-2.50"),
        (CellRichText("3×10", TextBlock(InlineFont(vertAlign="superscript"), "8")), "@", "3×10^8"),
    ],
)
def test_a_cell_is_read_as_its_teacher_saw_it(from_cell, value, number_format, answer):
    assert from_cell(value, number_format) == answer


@pytest.mark.parametrize(
    ("value", "number_format", "says"),
    [(datetime(2025, 1, 2), "d-mmm", "a date"), ("=24/3", "General", "never calculated")],
)
def test_a_cell_that_lost_its_value_is_refused(from_cell, value, number_format, says):
    with pytest.raises(CourseError, match=f"key.xlsx:4: .*{says}"):
        from_cell(value, number_format)


SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def tampered(tmp_path):
    """A workbook of two problems, with a stretch of one of its parts replaced."""

    def write(old, new, part=SHEET):
        book, file = Workbook(), tmp_path / "key.xlsx"
        for row in (["Question", "Answer"], ["One?", 111], ["Two?", 222]):
            book.active.append(row)
        book.save(file)
        with ZipFile(file) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        assert old in parts[part]
        parts[part] = parts[part].replace(old, new)
        with ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, text in parts.items():
                archive.writestr(name, text)
        return file

    return write


def merged(cells):
    return "</sheetData>", f'</sheetData><mergeCells><mergeCell ref="{cells}"/></mergeCells>'


@pytest.mark.parametrize(
    "change",
    [
        merged("D1:F1048576"),
        ("</sheetData>", '</sheetData><hyperlinks><hyperlink ref="A1:XFD1048576"/></hyperlinks>'),
        ("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>'),
        ('ref="A1:B3"', 'ref="A1"'),
    ],
)
def test_only_the_cells_that_a_sheet_holds_are_read(tampered, change):
    course, _ = imported(Importer(tampered(*change)), None, None)  # under the limit of memory
    assert [entry.answer for entry in course.problems] == ["111", "222"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (("222", "1e999"), "#NUM!"),
        (("222", "-" + "9" * 400), "#NUM!"),
        (merged("B2:B3"), "answer is empty"),
    ],
)
def test_a_cell_that_shows_no_number_costs_only_its_row(tampered, change, says):
    importer = Importer(tampered(*change))
    assert [entry.answer for entry in importer.course().problems] == ["111"]
    assert says in importer.faults[0].cause


@pytest.mark.parametrize(
    "change",
    [
        ("</sheetData>", ""),
        ('t="n"><v>222', 't="s"><v>222'),
        ('r="B3"', 'r="B3" s="99"'),
        ('sheetId="1"', 'sheetId="one" colour="red"', "xl/workbook.xml"),
    ],
)
def test_a_damaged_workbook_is_refused(tampered, change):
    with pytest.raises(CourseError, match="it is damaged"):
        Importer(tampered(*change)).course()


def test_a_workbook_that_takes_too_long_is_refused(tampered, monkeypatch):
    monkeypatch.setattr(importing, "SECONDS", 0.1)
    file = tampered("</sheetData>", f"<row>{'<c/>' * 1_000_000}</row></sheetData>")
    with pytest.raises(CourseError, match="too much time or memory"):
        imported(Importer(file), None, None)


TEXT = st.text("a1 :#-'\"\\[{,|>&*!%\n\t電🍎", min_size=1).map(str.strip).filter(bool)


@given(st.builds(Entry, TEXT, TEXT, TEXT, solution=TEXT, hints=st.tuples(TEXT)))
def test_any_text_survives_the_yaml(tmp_path_factory, entry):
    file = tmp_path_factory.getbasetemp() / "round-trip.yaml"
    file.write_text(as_yaml(Course("c", "C", problems=(entry,))), "utf-8")
    assert Document(file).course("c").problems == (entry,)
