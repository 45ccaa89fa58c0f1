import csv
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook
from PIL import Image

from adapters.courses.faults import CourseError
from adapters.courses.formats.markup import as_text
from adapters.courses.formats.rows import BadRow, QuizQuestion
from adapters.courses.importing import Importer
from core.courses.check import errors_in
from core.options import option_named, split_options
from tests.lesson import Lesson

QUIZZES = Path(__file__).with_name("quizzes")
MANIFEST = """<manifest xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"><resources>
<resource type="imsqti_xmlv1p2"><file href="g1/g1.xml"/></resource>{}</resources></manifest>"""


def png():
    Image.new("RGB", (30, 10), "red").save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def zipped(members):
    with ZipFile(saved := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return saved.getvalue()


def canvas(top="", more="", **others):
    members = {
        "imsmanifest.xml": MANIFEST.format(more),
        "g1/g1.xml": (QUIZZES / "canvas.xml").read_bytes(),
        "web_resources/Uploaded Media/ramp.png": png(),
    }
    return zipped({top + name: content for name, content in (members | others).items()})


@pytest.fixture
def read(tmp_path):
    def read(name, content=None):
        content = (QUIZZES / name).read_bytes() if content is None else content
        (file := tmp_path / name).write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        importer = Importer(file)
        importer.read = importer.course()
        importer.problems = importer.read.problems
        assert not errors_in([((), entry) for entry in importer.problems])
        return importer

    return read


def told(importer):
    return [(e.id, e.question, e.answer, e.tolerance) for e in importer.problems]


def right_options(importer):
    options = ((e.answer, split_options(e.question, e.answer)[1]) for e in importer.problems)
    return [option_named(answer, its).text if its else answer for answer, its in options]


def test_moodle_xml(read):
    quiz = read("moodle.xml")
    assert told(quiz) == [
        ("unit-1", "Which is the unit of current?\nA) ampere\nB) m/s²\nC) $\\Omega$", "A", ""),
        ("Q2", "A 10 V cell lights this 4 Ω lamp. What current flows?", "2.5 A", "0.1"),
        ("Q4", "Pure H₂O conducts well.\nA) True\nB) False", "B", ""),
        ("Q5", "Which metal are power lines made of?", "aluminium / aluminum", ""),
    ]
    lamp = quiz.problems[1]
    assert (lamp.topic, lamp.hints) == ("AC/DC", ("Which law applies?",))
    assert Image.open(BytesIO(quiz.images[lamp.image])).size == (40, 20)
    assert "'Q3' ('Discuss'): Its type is 'essay', which has no one answer" in str(*quiz.faults)


@pytest.mark.parametrize("name", ["moodle.gift", "export.txt"])
def test_gift(read, name):
    quiz = read(name, (QUIZZES / "moodle.gift").read_bytes().replace(b"\n", b"\r\n"))
    assert told(quiz) == [
        ("line-1", "Solve $2x = 8$.\nA) x = 2\nB) x = 4\nC) x = -4", "B", ""),
        ("Q2", "If a<b and b<c, then a<c.\nA) True\nB) False", "A", ""),
        ("Q3", "A triangle with two equal sides is _____ by name.", "isosceles / 等腰", ""),
        ("Q4", "What is π to two places?", "3.14", "0.005"),
        ("Q5", "How many metres high is the door?", "2", "0.1"),
        ("Q6", "Write 0.75 as a fraction.", "3/4", ""),
    ]
    assert {entry.topic for entry in quiz.problems} == {"Algebra"}
    assert f"{name}:22: left out: problem 'Q7': Its type is 'matching'" in str(*quiz.faults)


@pytest.mark.parametrize(
    ("question", "says"),
    [
        ("Explain. {}", "'essay'"),
        ("Read this first.", "'description', which asks nothing"),
        ("Which? {~%50%a ~%50%b ~c}", "several right options"),
        ("Which? {~a ~b}", "No option is marked right"),
        ("Name a root of x^2 = 4. {=2 =-2}", "neither all words nor all the same value"),
        ("How many? {#=2 =5}", "Several different numbers"),
        ("How many? {#2,5}", "'2,5' is not a number"),
        ("What falls? {=*apple*}", "wildcard"),
        ("One? {T}\nTwo? {F}", "blank line"),
        (r"What is \frac{1}{2}? {=0.5}", "braces"),
        ('[html]See <img src\\="@@PLUGINFILE@@/a.png"> {T}', "a.png' is not in the file"),
        ('Which? {=<img src\\="https\\://a.example/a.png"> ~b}', "option or a hint is a picture"),
    ],
)
def test_a_question_that_the_tutor_would_mark_wrongly_is_left_out(read, question, says):
    quiz = read("q.gift", f"{question}\n\nIs it so? {{T}}")
    assert [entry.id for entry in quiz.problems] == ["Q2"]
    assert says in str(*quiz.faults)


def test_an_option_that_is_a_letter_is_not_taken_for_another(read):
    [entry] = read("q.gift", "Which is the unit of voltage? {=V ~A ~W}").problems
    assert (entry.options, entry.answer) == (("A", "V", "W"), "B")


@pytest.mark.parametrize("top", ["", "Unpacked and zipped again/"])
def test_a_canvas_package(read, top):
    quiz = read("quiz.zip", canvas(top))
    assert told(quiz) == [
        ("Q1", "What is $\\frac{1}{2}mv^2$ called?\nA) momentum\nB) kinetic energy", "B", ""),
        ("Q2", "How many metres long is the ramp?", "5", "0.1"),
        (
            "Q3",
            "What does the slope show?\nhttps://school.example/graph.png",
            "speed / velocity",
            "",
        ),
    ]
    assert [*quiz.images] == [quiz.problems[1].image] and quiz.problems[0].topic == "Motion"
    assert "'Q3' ('Slope'). Its picture is only a link" in str(*quiz.remarks)
    assert "'calculated_question'" in str(*quiz.faults)


def test_a_course_export_gives_each_quiz_once(read):
    name = "non_cc_assessments/g1.xml.qti"
    more = f'<resource type="associatedcontent"><file href="{name}"/></resource>'
    package = canvas(more=more, **{name: (QUIZZES / "canvas.xml").read_bytes()})
    assert len(read("course.imscc", package).problems) == 3


@pytest.mark.parametrize(
    ("site", "typed"), [("kahoot", []), ("quizizz", ["purple / violet"]), ("blooket", ["14"])]
)
def test_in_a_sites_template_a_number_names_an_option(read, site, typed):
    book = Workbook()
    with (QUIZZES / f"{site}.csv").open(encoding="utf-8", newline="") as lines:
        for cells in csv.reader(lines):
            book.active.append([int(cell) if cell.isdecimal() else cell for cell in cells])
    book.save(saved := BytesIO())
    for quiz in (read(f"{site}.csv"), read("quiz.xlsx", saved.getvalue())):
        assert right_options(quiz) == ["6", "7", *typed] and not quiz.faults


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ('Which?,Checkbox,a,b,c,,,"1,2"', "several right options"),
        ("Which?,Poll,a,b,,,,", "'Poll', which has no right answer"),
        ("Which?,Multiple Choice,a,b,,,,3", "not the number of an option"),
    ],
)
def test_a_templates_other_rows_are_named(read, row, says):
    assert says in str(*read("q.csv", (QUIZZES / "quizizz.csv").read_text("utf-8") + row).faults)


@pytest.mark.parametrize(
    "options",
    ["Option 1,Option 2,Option 3,Option 4", "A,B,C,D", "Answer 1,Answer 2,Answer 3,Answer 4"],
)
def test_in_a_teachers_own_sheet_a_doubtful_answer_is_left_out(read, options):
    rows = [
        "10,20,30,40,3",
        "1,2,3,4,3",
        "10,,30,40,3",
        "10,,30,40,C",
        "5,6,7,8,7",
        "3,4,5,6,Option 3",
    ]
    rows += ["3,4,5,6,3", "3 cm,4 cm,5 cm,6 cm,3", "V,A,W,J,A"]
    quiz = read("key.csv", "\nWhich?,".join([f"Question,{options},Correct Answer", *rows]))
    assert right_options(quiz) == ["30", "3", "30", "30", "7", "5"]
    assert [fault.cause for fault in quiz.faults] == [
        *["The answer 3 may be option C, or the 3 in option A."] * 2,
        "The answer A may be option A, or the A in option B.",
    ]


@pytest.mark.parametrize("more", ["Marks,Notes", "Question Type,Time in seconds"])
def test_an_option_has_its_headings_number_wherever_it_stands(read, more):
    sheet = f"Question,Option 4,Option 3,Option 1,Correct Answer,{more}\nWhich?,40,30,10,3"
    [entry] = read("key.csv", sheet).problems
    assert (entry.options, entry.answer) == (("10", "30", "40"), "B")


async def test_the_options_number_earns_nothing_and_its_value_does(read):
    ada = Lesson(course=read("kahoot.csv").read)
    assert not (await ada.says("Q1", "12/2 = 6", "the answer is 3")).badge
    assert (await ada.says("the answer is 6")).badge


async def test_tolerances_units_and_spellings_reach_the_marking(read):
    ada = Lesson(course=read("moodle.xml").read)
    assert (await ada.says("Q2", "I = 10/4 = 2.5 A")).badge
    assert (await ada.says("Q5", "aluminum, because it is light and conducts well")).badge
    assert (await ada.says("Q4", "false, because it has almost no ions to carry charge")).badge


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "3 × 10<sup>-8</sup> and e<sup>2x</sup>, the 2<sup>nd</sup>",
            "3 × 10⁻⁸ and e^(2x), the 2nd",
        ),
        (
            'v<sub>max</sub> a<sub>n+1</sub> 5<span style="vertical-align: super">2</span>',
            "v_max a_(n+1) 5²",
        ),
        (r"<p>$$a_1 * b_2$$</p><script>x</script><p>1 &lt; 2</p>", "$$a_1 * b_2$$\n1 < 2"),
        ("<ol><li>One</li><li>Two</li></ol>", "1. One\n2. Two"),
        ('<math><annotation encoding="application/x-tex">x^2</annotation></math>', "$x^2$"),
        ("<table><tr><td>x</td><td>1</td></tr></table>", "| x | 1 |\n| --- | --- |"),
    ],
)
def test_html_keeps_its_maths(html, text):
    assert as_text(html, QuizQuestion()) == text


@pytest.mark.parametrize(
    "html",
    [
        "<math><msup><mn>2</mn><mn>3</mn></msup></math>",
        "<video src='a.mp4'></video>",
        "<div>" * 2000 + "</div>",
    ],
    ids=["mathml", "video", "deep"],
)
def test_html_that_would_lose_its_meaning_is_refused(html):
    with pytest.raises(BadRow):
        as_text(html, QuizQuestion())


QTI_2 = '<assessmentItem xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1"/>'
REFUSED = {
    "a.docx": (zipped({"word/document.xml": ""}), "A Word document"),
    "a.pdf": (b"%PDF-1.7\n\xe2\xe3", "A PDF"),
    "a.xls": (b"\xd0\xcf\x11\xe0", r"\.xls\)"),
    "a.numbers": (zipped({"Index/Document.iwa": ""}), "Apple Numbers"),
    "a.ods": (zipped({"content.xml": ""}), "OpenDocument"),
    "a.mbz": (b"\x1f\x8b\x08\x00\x00\xff", "Moodle backup"),
    "a.png": (png(), "A picture"),
    "two.xml": (QTI_2, "QTI 2"),
    "three.xml": ("<qti-assessment-item/>", "QTI 3"),
    "two.zip": (canvas(**{"g1/g1.xml": QTI_2}), "QTI 2"),
    "other.zip": (zipped({"a.txt": ""}), "no QTI package"),
    "cut.zip": (canvas()[:200], "damaged"),
    "aiken.txt": ("Why?\nA. So\nB. No\nANSWER: A\n", "Aiken"),
    "cut.xml": ("<quiz>\n<question>", "cut.xml:2: .*damaged"),
    "entity.xml": ('<!DOCTYPE q [<!ENTITY a "b">]><quiz>&a;</quiz>', "entities"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_imported_is_named(read, name):
    content, says = REFUSED[name]
    with pytest.raises(CourseError, match=says):
        read(name, content)


def test_a_member_that_unpacks_to_too_much_is_not_read(read):
    with pytest.raises(CourseError, match="unpacks to over 20 MB"):
        read("quiz.zip", canvas(**{"g1/g1.xml": b" " * 21 * 2**20}))
