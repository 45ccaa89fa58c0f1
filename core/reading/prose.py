"""Finds the maths in a chat message."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise, takewhile

from core.maths.comparing.answers import Values, answer_in
from core.maths.comparing.imaginary import needs_imaginary_j, with_imaginary_j
from core.maths.comparing.sampling import equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import size
from core.maths.parse import MAX_TOKENS, read_normalised
from core.maths.parsing.markup import plain
from core.maths.parsing.normalise import normalise
from core.maths.shapes import is_numeral, is_stated_value
from core.maths.tree import Group, Negation, Node, Relation, Symbol
from core.phrases import phrase, says
from core.reading.scanning.labels import adds_up, is_heading, is_working, rescaled, without_labels
from core.reading.scanning.pieces import Piece, PieceKind, Run, cut
from core.reading.scanning.runs import gather

__all__ = ["Fragment", "find_maths", "numerals_in", "plain"]

MAX_JOINED = 100
_NUMERAL = re.compile(r"(?<![\d.,^{])\d{1,15}(?:\.\d+)?(?!\d|,\d{3})")
SETS_IN_WORDS = {"∅": "claim.no-solution", "ℝ": "claim.all-reals"}

_OR = re.compile(r",? ?(?:or|或是?|或者)", re.IGNORECASE)
_AND = re.compile(r",|,? ?(?:and|和|與|跟|且)", re.IGNORECASE)
_IS = re.compile(r"(?:,? ?which )?(?:is|equals|gives|makes|gives us|=)|就?[是得為]|得到")
_BECOMES = re.compile(rf"{_IS.pattern}|becomes|(?:expands|simplifies|goes) to|(?:展開|變成)[是得]?")
_RATIO_SIGN = re.compile(r"(?:(?<=[\d)])|(?<=\b[a-z]))(?::| : )(?=[\d(]|[a-z]\b)")
# Counting words that change the number: 4 × 25 cents = 1.
_SCALES = re.compile(r"(?i)\b(?:cents?|pence|pennies|dozens?)\b|¢")


@dataclass(frozen=True, slots=True)
class Fragment:
    line: int
    text: str
    readings: tuple[Node, ...]
    before: str = ""  # the prose since the last fragment or the start of the line
    after: str = ""  # the prose up to the next fragment or the end of the line
    continues: bool = False  # it started with "="
    asks: bool = False  # it ended in "=" or "= ?"
    ends_line: bool = True  # no maths follows it there

    @property
    def node(self) -> Node:
        return self.readings[0]


@dataclass(frozen=True, slots=True)
class _Found:
    fragment: Fragment
    start: int
    end: int


def find_maths(
    text: str, variables: frozenset[str] = frozenset(), *, number_words: bool = False
) -> tuple[Fragment, ...]:
    """Every stretch of maths, in order. `number_words` also reads "twelve" and 十二."""
    return _found_in(text, variables, number_words)


@lru_cache(maxsize=512)  # every turn reads the problem and the earlier messages again
def _found_in(text: str, variables: frozenset[str], number_words: bool) -> tuple[Fragment, ...]:
    lines = normalise(text, number_words=number_words).split("\n")
    priced = bool(re.search(r"= ?\$\d", text))
    is_complex = "j" in text and "j" not in variables and says("working.complex", text)
    return tuple(
        fragment
        for number, line in enumerate(lines, 1)
        for fragment in _Line(line, number, variables, priced, is_complex, number_words).fragments()
    )


def numerals_in(text: str) -> tuple[float, ...]:
    """Every number in digits but an exponent, be it maths, an ordinal, a time or a ratio."""
    return tuple(map(float, _NUMERAL.findall(normalise(text))))


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    number: int
    variables: frozenset[str]
    priced: bool
    is_complex: bool  # j is the imaginary unit
    is_loose: bool  # slang counts too

    def fragments(self) -> Iterator[Fragment]:
        found: list[_Found] = []
        for run in gather(cut(self.text), guess=True):
            for each in self._read(run):
                if found and (joined := self._join(found[-1], each)):
                    found[-1] = joined
                else:
                    found.append(each)
        found = self._as_solutions(found) if len(self.variables) > 1 else found
        found = sorted([*found, *self._sets_in_words()], key=lambda each: each.start)
        ends = [0, *(each.end for each in found)]
        starts = [*(each.start for each in found), len(self.text)]
        gaps = [self.text[end:start].strip() for end, start in zip(ends, starts, strict=True)]
        for each, before, after in zip(found, gaps, gaps[1:], strict=False):
            yield replace(each.fragment, before=before, after=after, ends_line=each is found[-1])

    def _as_solutions(self, found: list[_Found]) -> list[_Found]:
        """Those of a system are one fragment: "(2, 3) and (3, 2)", "x=2, y=3 or x=3, y=2"."""
        gaps = [self.text[a.end : b.start].strip() for a, b in pairwise(found)]
        if not gaps or not all(_OR.fullmatch(gap) or _AND.fullmatch(gap) for gap in gaps):
            return found
        links = ["", *(" or " if _OR.fullmatch(gap) else ", " for gap in gaps)]
        text = "".join(link + each.fragment.text for link, each in zip(links, found, strict=True))
        with suppress(MathsError):
            readings = read_normalised(text, self.variables)
            match answer_in(readings[0]):
                case Values(items) if all(_is_point(item) for item in items):
                    whole = replace(found[0].fragment, text=text, readings=readings)
                    return [_Found(whole, found[0].start, found[-1].end)]
        return found

    def _sets_in_words(self) -> Iterator[_Found]:
        for sign, key in SETS_IN_WORDS.items():
            for said in phrase(key).finditer(self.text):
                yield _Found(Fragment(self.number, sign, read_normalised(sign)), *said.span())

    def _read(self, run: Run) -> Iterator[_Found]:
        """The whole run if it parses; otherwise its parts, and at the least its numbers."""
        found = self._whole(run.pieces, run.counted)
        if run.guessed and not (found and adds_up(found.fragment.node)):
            # Only a sum that comes out right shows that the words in it were mere labels.
            for plainer in gather(run.guessed, guess=False):
                yield from self._read(plainer)
            return
        if found:
            yield found
            return
        for part in _split(run.pieces):
            if len(part) < len(run.pieces) and (found := self._whole(part, run.counted)):
                yield found
                continue
            # In "base × height ÷ 2 = 14 × 9 ÷ 2 = 63", all that follows the words can be read.
            signs = [at for at, piece in enumerate(part) if piece.kind is PieceKind.SIGN]
            if signs and (rest := self._whole(part[signs[0] + 1 :], run.counted)):
                yield from self._numbers(part[: signs[0]])
                yield _unlinked(rest)
            else:
                numbers = self._numbers(part)
                yield from map(_unlinked, numbers) if self._is_in_ratio(part) else numbers

    def _numbers(self, pieces: list[Piece]) -> Iterator[_Found]:
        for at, piece in enumerate(pieces):
            has_unit = at + 1 < len(pieces) and pieces[at + 1].kind is PieceKind.UNIT
            if piece.kind is PieceKind.NUMBER and (
                found := self._whole(pieces[at : at + 1 + has_unit])
            ):
                yield found

    def _whole(self, pieces: list[Piece], counted: bool = False) -> _Found | None:
        if len(pieces) > MAX_TOKENS or not (kept := self._trim(pieces)):
            return None
        start, end = kept[0].start, kept[-1].end
        ends_chain = self.text[:start].strip() == "=" and not self.text[end:].strip(" .。")
        if not (_is_maths(kept) or ends_chain) or self._is_cut_short(pieces, kept):
            return None
        text = "".join(" " * piece.spaced + piece.text for piece in kept).strip()
        try:
            readings = read_normalised(text, self.variables)
        except MathsError:
            return None
        if self.is_complex or needs_imaginary_j(readings[0]):
            readings = tuple(map(with_imaginary_j, readings))
        if isinstance(readings[0], Relation):
            if not (chain := self._as_meant(readings[0], start, end, counted)):
                return None
            readings = (chain, *readings[1:])
        if self.is_loose:
            readings += self._slang(text, readings[0], start)
        lead = re.search(r"(^|[^=≈ ]) ?[=≈] ?$", self.text[max(0, start - 4) : start])
        continues = lead is not None and lead[1] in ",.;:。→⇒∴"
        asks = re.match(r" ?[=≈] ?(?:\?+|$|(?=[,。_]|多少|幾|what))", self.text[end : end + 12])
        fragment = Fragment(self.number, text, readings, continues=continues, asks=bool(asks))
        if lead:
            start = self.text.rindex(lead[0].strip()[-1], 0, start)
        return _Found(fragment, start, end + (asks.end() if asks else 0))

    def _as_meant(self, chain: Relation, start: int, end: int, counted: bool) -> Relation | None:
        """In the light of the words in and before it. None if they show that it is no equation."""
        chain = without_labels(chain, counted or self.priced)
        word = re.search(r"([A-Za-z]+) (?:- )?$", self.text[max(0, start - 20) : start])
        if is_heading(chain, word[1] if word else ""):
            return None
        sides = re.split("[=≈]", self.text[start : end + len(" pennies")])
        is_rescaled = len({bool(_SCALES.search(side)) for side in sides}) > 1
        if is_rescaled and not free_symbols(chain) and not adds_up(chain):
            return rescaled(chain)
        return chain

    def _slang(self, text: str, usual: Node, start: int) -> tuple[Node, ...]:
        """1.2k may be 1200, and the dash of "it is - 6" a minus."""
        if re.fullmatch(r"(?:\w ?= ?)?[\d.]+[kK]", text) and "k" not in self.variables:
            return read_normalised(text[:-1] + "e3", self.variables)
        return (
            (Negation(usual),) if is_numeral(usual) and self.text.endswith("- ", 0, start) else ()
        )

    def _is_cut_short(self, pieces: list[Piece], kept: list[Piece]) -> bool:
        """Only part of "loan + 10 = 36" or "3:4 = 0.75" can be read, and that part is false."""
        if not any(piece.kind is PieceKind.SIGN for piece in kept):
            return False
        lost = [*pieces[: pieces.index(kept[0])][-1:], *pieces[pieces.index(kept[-1]) + 1 :][:1]]
        return self._is_in_ratio(kept) or any(piece.text in "+*×/÷^" for piece in lost)

    def _is_in_ratio(self, pieces: list[Piece]) -> bool:
        """A colon before a whole calculation only ends a label: "Night 2:2×30 = 60"."""
        if not pieces or ":" not in self.text:
            return False
        colons = [found.span() for found in _RATIO_SIGN.finditer(self.text)]
        first_term = takewhile(lambda piece: piece.kind is not PieceKind.SIGN, pieces)
        is_share = all(piece.kind is not PieceKind.OPERATOR for piece in first_term)
        return any(
            start == pieces[-1].end or (is_share and end == pieces[0].start)
            for start, end in colons
        )

    def _trim(self, pieces: list[Piece]) -> list[Piece]:
        """Without the signs and brackets at either end that belong to the prose."""
        first, last = 0, len(pieces)
        depth = sum((p.kind is PieceKind.OPEN) - (p.kind is PieceKind.CLOSE) for p in pieces)
        while first < last:
            head, tail = pieces[first], pieces[last - 1]
            if tail.kind in (
                PieceKind.OPERATOR,
                PieceKind.SIGN,
                PieceKind.COMMA,
                PieceKind.OPEN,
                PieceKind.FUNCTION,
            ):
                if tail.text == ">" and any(piece.text == "<" for piece in pieces[first:last]):
                    break
                last, depth = last - 1, depth - (tail.kind is PieceKind.OPEN)
            elif head.kind is PieceKind.OPEN and depth > 0:
                first, depth = first + 1, depth - 1
            elif head.kind in (PieceKind.OPERATOR, PieceKind.SIGN) and not self._leads(head, tail):
                first += 1
            else:
                break
        return pieces[first:last]

    def _leads(self, head: Piece, tail: Piece) -> bool:
        """Whether a sign is the start of the maths, and not a dash or a hyphen."""
        before, after = self.text[max(0, head.start - 2) : head.start], self.text[head.end]
        if head.text == "-":
            is_hyphen = before[-1:].isascii() and before[-1:].isalpha()
            return not is_hyphen and (after != " " or before.strip() in ("", "="))
        if head.text == "+":  # +y/4 = 3 stands alone, but +5 = 12 goes on from a total
            opens = re.fullmatch(r"(?i)(?:.*[,:;→⇒∴]|so|then)? ?", self.text[: head.start][-20:])
            return bool(opens and re.match(r"[\d.(]*[A-Za-z]", self.text[head.end :]))
        return head.text == "±" or (head.text, tail.text) == ("<", ">")

    def _join(self, first: _Found, second: _Found) -> _Found | None:
        """Roots of one unknown, or a calculation and its result in words, are one fragment."""
        gap = self.text[first.end : second.start].strip()
        a, b = first.fragment, second.fragment
        if len(a.text) > MAX_JOINED or b.continues or a.asks:
            return None
        is_share = is_numeral(a.node) and (size(a.node) or 0) < 1 < (size(b.node) or 0)  # 2/5 is 72
        is_result = is_working(a.node) and is_numeral(b.node) and not is_share
        is_rewritten = _BECOMES.fullmatch(gap) and _is_rewritten(a.node, b.node)
        if (is_result and _IS.fullmatch(gap)) or is_rewritten:
            link = "="
        elif not gap and _lost_its_star(a, b):
            link = "×"
        elif _OR.fullmatch(gap) and _are_cases(a.node, b.node):
            link = "or"
        elif (_OR.fullmatch(gap) or _AND.fullmatch(gap)) and (unknown := _unknown(a.node)):
            ends = not re.match(r" ?[A-Za-z\u4e00-\u9fff]", self.text[second.end : second.end + 2])
            is_value = is_numeral(b.node) or is_stated_value(b.node)
            is_root = is_value and (ends or bool(_OR.fullmatch(gap)))
            if not (is_root or _unknown(b.node) == unknown) or a.text == b.text:
                return None
            link = "or" if _OR.fullmatch(gap) else ","
        else:
            return None
        text = f"{a.text} {link} {b.text}".replace(" , ", ", ")
        try:
            readings = read_normalised(text, self.variables)
        except MathsError:
            return None
        return _Found(replace(a, text=text, readings=readings), first.start, second.end)


def _is_rewritten(first: Node, second: Node) -> bool:
    """As in "(x + 1)² is x² + 2x + 1"."""
    are_formulas = all(free_symbols(x) and not isinstance(x, Relation) for x in (first, second))
    return are_formulas and equivalent(first, second)


def _lost_its_star(number: Fragment, rest: Fragment) -> bool:
    """Chat may take the stars of 6*40 for emphasis. Only the product makes the line true."""
    if not (is_numeral(number.node) and isinstance(rest.node, Relation)) or adds_up(rest.node):
        return False
    try:
        return adds_up(read_normalised(f"{number.text} × {rest.text}")[0])
    except MathsError:
        return False


def _unlinked(found: _Found) -> _Found:
    """What stood before its "=" could not be read."""
    return replace(found, fragment=replace(found.fragment, continues=False))


def _split(pieces: list[Piece]) -> Iterator[list[Piece]]:
    part: list[Piece] = []
    for piece in pieces:
        if piece.kind in (PieceKind.COMMA, PieceKind.BAR) or (piece.text == "(" and piece.spaced):
            yield part
            part = []
        if piece.kind not in (PieceKind.COMMA, PieceKind.BAR):
            part.append(piece)
    yield part


def _is_maths(pieces: list[Piece]) -> bool:
    """Letters alone are not."""
    kinds = {piece.kind for piece in pieces}
    return bool(
        kinds & {PieceKind.NUMBER, PieceKind.OPERATOR, PieceKind.SIGN, PieceKind.FUNCTION}
    ) or any(re.search("sin|cos|tan|ln", piece.text) for piece in pieces)


def _is_point(node: Node) -> bool:
    return isinstance(node, Group) and node.kind == "vector" and not free_symbols(node)


def _are_cases(first: Node, second: Node) -> bool:
    """Whether two statements speak of the same letters, as x + 9 = 0 and x - 7 = 0 do."""
    last = first.items[-1] if isinstance(first, Group) and first.kind == "or" else first
    if not (isinstance(last, Relation) and isinstance(second, Relation)) or last == second:
        return False
    same_subject = isinstance(second.terms[0], Symbol) and second.terms[0] == last.terms[0]
    return same_subject or free_symbols(last) == free_symbols(second) != frozenset()


def _unknown(node: Node) -> str | None:
    """The letter whose value or range a statement gives."""
    match node:
        case Group("or" | "list", (first, *_)):
            return _unknown(first)
        case Relation((Symbol(name), value), ("=",)) if not free_symbols(value):
            return name
        case Relation(_, signs) if "=" not in signs and len(free_symbols(node)) == 1:
            return min(free_symbols(node))
    return None
