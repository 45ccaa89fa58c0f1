"""A spreadsheet with a column of questions and a column of answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from adapters.courses.columns import SEVERAL, Columns, in_order, read_header, unit_in_heading
from adapters.courses.faults import refusal
from adapters.courses.formats import games, kinds
from adapters.courses.formats.cells import HALF_WIDTH, is_yes, pieces, refuse_mangled, with_point
from adapters.courses.formats.rows import BadRow, QuizQuestion, Row, Source
from adapters.courses.tables import Table
from core.courses.check import read_givens
from core.options import LETTERS

_NO_VALUE = r"(?i)n/a|nan|null|tbd|[-–—?]+"
_LIST = r"\n| \| "


def rows(source: Source, found: Sequence[Table]) -> Iterator[Row]:
    tables = [table for table in found if source.sheet in (None, table.sheet)]
    if not tables:
        where = f" on a sheet named {source.sheet!r}" if source.sheet else ""
        fix = "Head one column Question (題目) and another Answer (答案)."
        raise refusal(source.file, None, f"No header row was found{where}.", fix)
    for table in tables:
        yield from _rows(source, table, f" of {table.sheet!r}" if len(tables) > 1 else "")


def _rows(source: Source, table: Table, of_sheet: str) -> Iterator[Row]:
    (number, header), *below = table.rows[table.header() :]
    columns, site = read_header(header) or {}, games.site_of(header)
    for meaning, found in columns.items():
        if len(found) > 1 and meaning not in SEVERAL:
            cause = f"{len(found)} columns{of_sheet} are headed {header[found[0]]!r}."
            raise refusal(source.file, number, cause, "Rename all but one.")
    used = {n for found in columns.values() for n in found}
    if site:
        source.remarks.append(f"Read as a {site} sheet{of_sheet}: an answer is an option's number.")
    elif unused := [name for n, name in enumerate(header) if name and n not in used]:
        source.remarks.append(f"Left out the columns{of_sheet}: {', '.join(unused)}.")
    comma = source.decimal_comma
    comma = _uses_decimal_comma(table, columns) if comma is None else comma
    sheet = _Sheet(header, columns, site, table.delimiter, comma)
    for number, cells in below:
        row = sheet.by_meaning(cells)
        # A template numbers its empty rows.
        is_empty = not any(row[meaning] for meaning in row if meaning != "id") if site else False
        if is_empty or not any(cells) or read_header(cells) or games.is_instruction(row["text"]):
            continue
        if _is_heading(row, cells):
            lacks = "has no answer" if row["text"] and not row["answer"] else "holds no problem"
            source.remarks.append(f"Left out row {number}{of_sheet}, which {lacks}.")
            source.passed_over += 1
            continue
        id = row["id"].translate(HALF_WIDTH).removesuffix(".0") if "id" in row else None
        yield Row(number, partial(sheet.question, cells), id, of_sheet)


@dataclass(frozen=True, slots=True)
class _Sheet:
    header: list[str]
    columns: Columns
    site: str  # whose template it is, if any
    delimiter: str
    comma: bool | None

    def by_meaning(self, cells: list[str]) -> dict[str, str]:
        return {m: "\n".join(self._cells(cells, m)).strip() for m in self.columns}

    def question(self, cells: list[str]) -> QuizQuestion:
        if self.delimiter and any(cells[len(self.header) :]) and self.site != "Blooket":
            fix = f'Put "quotes" round any cell that holds a {self.delimiter!r}.'
            raise BadRow("There are more cells than headings.", fix)
        row, options = self.by_meaning(cells), self._cells(cells, "options")
        options = pieces(options[0], _LIST) if len(options) == 1 else options
        for meaning, cell in (*(("option", each) for each in options), *row.items()):
            refuse_mangled(meaning, cell)
        givens = read_givens(row.get("givens", ""))
        question = QuizQuestion(
            row["text"],
            givens={name: with_point(value, self.comma) for name, value in givens.items()},
            solution="\n".join(pieces(row.get("solution", ""), "[\n;；]")),
            hints=tuple(pieces(row.get("hints", ""), _LIST)),
            form=row.get("form", ""),
            tolerance=row.get("tolerance", ""),
            topic=row.get("topic", ""),
            vary=is_yes(row.get("vary", "")),
        )
        _add_image(question, row.get("image", ""))
        answer = "" if re.fullmatch(_NO_VALUE, row["answer"]) else row["answer"]
        if self.site:
            kind = games.kind_of(self.header, cells)
            return games.answered(question, kind, options, answer.translate(HALF_WIDTH))
        if place := _option_named(answer.translate(HALF_WIDTH), options):
            return kinds.choice(question, [(text, n == place) for n, text in enumerate(options, 1)])
        unit = row.get("unit") or unit_in_heading(self.header[self.columns["answer"][0]])
        answer = with_point(answer, self.comma)
        question.answer = answer if answer.endswith(unit) or not answer else f"{answer} {unit}"
        question.options = tuple(" ".join(each.split()) for each in options if each)
        return question

    def _cells(self, cells: list[str], meaning: str) -> list[str]:
        return in_order(self.header, self.columns.get(meaning, []), cells)


def _uses_decimal_comma(table: Table, columns: Columns) -> bool | None:
    """As the file's other numbers show. None if they do not."""
    wanted = columns["answer"] + columns.get("givens", [])
    values = "\n".join(row[n] for _, row in table.rows for n in wanted if n < len(row))
    marks = set(re.findall(r"(?<![\d(\[{,.])\d+([.,])(?:\d\d?|\d{4,})(?![\d,.])", values))
    if len(marks) == 1:
        return marks == {","}
    # Spreadsheets separate with semicolons where the comma is taken.
    return None if marks or table.delimiter == ";" else False


def _is_heading(row: dict[str, str], cells: list[str]) -> bool:
    """A chapter's title, a row of units or a total, rather than a problem that lacks something."""
    first, *others = filter(None, cells)
    if re.fullmatch(r"(?i)(?:grand |sub)?total:?|合計|總計|小計", first):
        return True
    if row["text"]:
        return not others and not re.search(r"[?？.。=]", first)
    return not re.search(r"\d", row["answer"])


def _option_named(answer: str, options: Sequence[str]) -> int | None:
    """Its place, from 1. A 3 may be the third option, or the one that says 3 or 3 cm."""
    found = re.fullmatch(r"(?i)(option |choice |選項 ?)?(?:([1-8])(?:\.0)?|([A-H]))", answer)
    if not found:
        return None
    place = int(found[2]) if found[2] else LETTERS.index(found[3].upper()) + 1
    if place > len(options) or not options[place - 1]:
        return None
    value = rf"(?:[A-Za-z] ?= ?|[$£€])?{place}(?:[.,]0+)?(?: ?(?:[^\W\d]|[%°]).*)?"
    says = value if found[2] else found[3]
    alike = [n for n, text in enumerate(options, 1) if re.fullmatch(says, text.strip("$"))]
    if alike and place not in alike and not found[1]:
        letter, other = LETTERS[place - 1], LETTERS[alike[0] - 1]
        cause = f"The answer {answer} may be option {letter}, or the {answer} in option {other}."
        raise BadRow(cause, f"Write Option {letter} or Option {other}.")
    return place


def _add_image(question: QuizQuestion, cell: str) -> None:
    if re.match("(?i)https?://", cell):
        question.text += f"\n{question.link(cell)}" if question.text else ""
    elif re.search(r"(?i)\.(?:png|jpe?g|gif|webp|bmp)$", cell):
        question.image = cell
    elif cell:
        question.remarks.append(f"Its image {cell[:40]!r} is no picture's path or link.")
