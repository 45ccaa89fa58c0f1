"""Normalised text becomes the grammar's tokens. What a character is depends on its neighbours."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from core.maths.computing import units
from core.maths.errors import MathsError
from core.maths.parsing import names
from core.maths.parsing.doubts import Ambiguity, Choices
from core.maths.parsing.literals import read_number
from core.maths.parsing.names import LETTER
from core.maths.parsing.unit_symbols import could_be_algebra, read_unit
from core.maths.tree import Number

MAX_NESTING = 25


@dataclass(slots=True)
class Token:
    type: str
    value: object
    start: int
    end: int
    spaced: bool  # from the token before it

    # Lark asks where a token is, to report an error.
    line = column = start_pos = end_line = end_column = end_pos = None


_SIGNS = {
    **dict.fromkeys("=≈≠<≤>≥", "SIGN"), **dict.fromkeys("+-±∓", "ADD"),
    **dict.fromkeys("*×·/÷", "MULTIPLY"), **dict.fromkeys(",;∩", "_COMMA"),
    "^": "_RAISE", "_": "_SUB", "!": "_BANG", "→": "_ARROW", "∈": "_IN", "∪": "_OR", "∨": "_OR",
    "√": "ROOT", "∫": "_INTEGRAL", "∞": "LETTER", "∅": "LETTER", "ℝ": "LETTER",
}  # fmt: skip
_PHRASE = re.compile(
    r"(?P<_FRACTION>\\frac(?!\{ ?d\}\{ ?d ?[a-z]\}))|(?P<_BINOMIAL>\\binom)|(?P<_INDEXED_ROOT>√\[)"
    r"|(?P<DERIVATIVE>d/d[a-zθ]|\(d/d[a-z]\)|\\frac\{ ?d\}\{ ?d ?[a-z]\})"
    r"|(?P<_SIGMA>[∑Σ] ?_)"
    r"|(?P<_LIMIT>lim(?![a-z]) ?_?)|(?P<_OR>(?:, ?)?(?:(?i:or)\b|或是?|U(?= ?[(\[])))"
    r"|(?P<_COMMA>(?:, ?)?(?:(?i:and)\b|[和與且及跟&]))|(?P<MULTIPLY>of\b)"
    r"|(?P<_IN>in(?= [(\[ℝ]))|(?P<CHOOSE>(?<=\d)[CP](?=\d)|(?:choose|mod)(?= \d))"
    r"|(?P<SIDE>(?:\^\{[+-]\}|\^[+-](?=[ })])|(?<=\d)[+-](?=[ })])))"
)
_INVERTED = r"\^(?:-1|\{-1\}|\(-1\))"
_ARGUMENT = r"(?:[A-Za-z]|-?\d+|[fgh]\((?:[a-z]|-?\d+)\))"
# What is being found, on the left of an equals sign: f'(x), f⁻¹(x), f(g(2)), dy/dx, KE.
NAME = re.compile(
    rf"(?:(?:[fghFPpvsy]'{{0,3}}|[fgh]{{2}}|[fgh]{_INVERTED} ?)\({_ARGUMENT}\)|[a-z]'{{1,3}}"
    r"|d[A-Za-z]/d[a-z]|\\frac\{d[a-z]\}\{d[a-z]\}|G?[KP]E|ke|g?pe|E[kp]|pO?H|pK[ab]"
    r"|[RVIF](?:eq|tot|total|net))(?= ?[=≈])"
    rf"|[fgh]{_INVERTED} ?\((?:[a-z]|-?\d+)\)"
)
WORD = re.compile(
    rf"([{LETTER}]+)(?:_\{{(\w{{1,12}})\}}|_([A-Za-z]{{1,12}}|\d+)|(\d{{1,2}})(?![\d.]\d|\d))?"
)
_TIMES = re.compile(r"[xX](?= ?\.?\d| [(√\\]| -\d)")
_TIMES_A_LETTER = re.compile(rf"(?<= )[xX] (?![xyz]|(?:d[a-z]|or|and|of|in)\b)[{LETTER}]")
# An x that has no operand on one side of it.
_LETTER_X = re.compile(rf"(?<!e)(?<!ma)x(?! ?\.?\d| [(√\\{LETTER}])|(?:^|[-+*/(=^] ?)x")
_DIFFERENTIAL = re.compile(r"d ?([a-zθ])(?![A-Za-z])")
_OPERAND_ENDS = frozenset({"NUMBER", "LETTER", "UNIT", "CLOSE", "_END_GROUP", "_END_BAR", "_BANG"})
_CLOSERS = {"_GROUP": "_END_GROUP", "_INDEXED_ROOT": "_END_INDEX", "OPEN": "CLOSE"}


@dataclass(slots=True)
class Lexer:
    text: str
    variables: frozenset[str]
    choices: Choices
    tokens: list[Token] = field(default_factory=list)
    # Units as they were typed, with the space before them, that could be algebra instead.
    doubtful_units: list[str] = field(default_factory=list)
    _open: list[Token] = field(default_factory=list)
    _at: int = 0
    _integrals: int = 0
    _approaching: bool = False

    def run(self) -> list[Token]:
        while self._at < len(self.text):
            character = self.text[self._at]
            if character == " " or (character == "\n" and self._open):
                self._at += 1
            elif not (self._number() or self._phrase() or self._unit() or self._word()):
                self._sign(character)
        if self._open:
            raise MathsError("unclosed", (self._open[-1].start, self._open[-1].end))
        return self.tokens

    @property
    def _last(self) -> str:
        return self.tokens[-1].type if self.tokens else ""

    def _emit(self, kind: str, value: object, end: int) -> bool:
        spaced = self.text[self._at - 1 : self._at] == " "
        self.tokens.append(Token(kind, value, self._at, end, spaced))
        self._at = end
        if kind in _CLOSERS or kind == "_BAR":
            self._open.append(self.tokens[-1])
            if len(self._open) > MAX_NESTING:
                raise MathsError("too-deep")
        return True

    def _number(self) -> bool:
        if self.text[self._at] not in "0123456789.":
            return False
        in_list = bool(self._open) and self._open[-1].type == "OPEN"
        # An exponent or a divisor is one number: 1/2×10^3 is not 1/2000.
        alone = self._last in ("_RAISE", "_SUB", "ROOT", "FUNCTION") or (
            self._last == "MULTIPLY" and self.tokens[-1].value == "/" and self._is_fraction()
        )
        found = read_number(self.text, self._at, self.choices, in_list=in_list, alone=alone)
        return found is not None and self._emit("NUMBER", *found)

    def _is_fraction(self) -> bool:
        return bool(re.match(r"\d+ ?[*×] ?10\^", self.text[self._at : self._at + 20])) and not (
            "^" in self.text[: self._at] or "e" in self.text[: self._at]
        )

    def _phrase(self) -> bool:
        if self._last in ("", "_COMMA", "SIGN") and (name := NAME.match(self.text, self._at)):
            spelt = re.sub(r"\\frac\{(..)\}\{(..)\}", r"\1/\2", name[0])
            spelt = re.sub(r"^([ERVIF])(?=[a-z]+$)", r"\1_", spelt)
            spelt = re.sub(f"{_INVERTED} ?", "⁻¹", spelt)
            return self._emit("LETTER", spelt, name.end())
        if self._integrals and (found := _DIFFERENTIAL.match(self.text, self._at)):
            self._integrals -= 1
            return self._emit("DIFFERENTIAL", found[1], found.end())
        if self._is_times():
            return self._emit("MULTIPLY", "×", self._at + 1)
        if not (found := _PHRASE.match(self.text, self._at)):
            return False
        kind = found.lastgroup or ""
        if kind == "SIDE" and not (self._approaching and self.tokens[-2].type == "_ARROW"):
            return False
        if kind in ("_OR", "CHOOSE") and self._last not in _OPERAND_ENDS:
            return False
        self._approaching |= kind == "_LIMIT"
        self._emit(kind, found[0].strip("^{})"), found.end())
        if kind == "_LIMIT" and (bracket := re.match(r"\((?=\w ?→)", self.text[self._at :])):
            self._emit("_GROUP", bracket[0], self._at + 1)
        return True

    def _is_times(self) -> bool:
        """An x between two numbers, or between any operands where x is no unknown: V = I x R."""
        if self._last not in _OPERAND_ENDS or self.text[self._at] not in "xX":
            return False
        if _TIMES_A_LETTER.match(self.text, self._at):
            return "x" not in self.variables and not _LETTER_X.search(self.text)
        if not (found := _TIMES.match(self.text, self._at)):
            return False
        spaced = self.text[self._at - 1] == " "
        if self.text[found.end()] == " " and not self.text[found.end() + 1].isdigit():
            if not spaced or "x" in self.variables:
                return False
            if not _LETTER_X.search(self.text):
                return True
            return self._last != "LETTER" and not self.choices.other_way(Ambiguity.TIMES)
        return self._last != "LETTER" or (spaced and self.text[found.end()] == " ")

    def _unit(self) -> bool:
        if self._last not in _OPERAND_ENDS or self._last == "UNIT":
            return False
        bracketed = self._last == "NUMBER" and self.text[self._at] == "("
        if not (found := read_unit(self.text, self._at + bracketed)):
            return False
        unit, end = found
        typed = self.text[self._at + bracketed : end]
        spaced = self.text[self._at - 1] == " "
        if self.text.startswith("(", end) and typed.isalpha() and len(typed) != 2:
            return False
        if self._last == "LETTER" and self.tokens[-1].value != "π":
            if not (typed[0] in "°%" or (spaced and not could_be_algebra(typed))):
                return False
        elif could_be_algebra(typed):
            if bracketed or (self._last == "CLOSE" and not spaced):
                return False
            if not (spaced and typed[0].isupper() and typed[0] == unit[0][0][0]):
                self.doubtful_units.append(" " * spaced + typed)
                if self.choices.other_way(Ambiguity.LETTERS):
                    return False
        if bracketed and not self.text.startswith(")", end):
            return False
        return self._emit("UNIT", unit, end + bracketed)

    def _word(self) -> bool:
        if not (found := WORD.match(self.text, self._at)):
            return False
        word, start, end = found[1], self._at, found.end(1)
        if self._starts_statement(found.end()):
            self._emit("_COMMA", ",", start)
        called = self.text[end : end + 2].lstrip().startswith("(")
        if called and word.lower() in names.functions() and word.lower() != "sqrt":
            return self._emit("CALL", names.functions()[word.lower()], end)
        if word in ("C", "P") and re.match(r"\(\w+, ?\w+\)", self.text[end:]):
            return self._emit("CALL", "binomial" if word == "C" else "permutations", end)
        is_one_name = names.is_one_name(word, self.text, self.variables)
        parts = (word,) if is_one_name else names.split(word)
        if parts is None or (called and len(parts) > 2 and _nearest(word, 80)):
            raise MathsError("unknown-name", (start, end), name=word, nearest=_nearest(word, 70))
        for number, part in enumerate(parts, 1):
            last = number == len(parts)
            stop = end if last else min(self._at + len(part), end)
            if len(part) > 1 and part.lower() in names.functions():
                self._function(names.functions()[part.lower()], stop, called and last)
            elif last and (index := found[2] or found[3] or found[4]) and part not in "π∞":
                self._emit("LETTER", part + "_" * (not index.isdigit()) + index, found.end())
            else:
                self._emit("LETTER", part, stop)
        return True

    def _starts_statement(self, end: int) -> bool:
        """The y of "x=4 y=5"."""
        if self._last not in ("NUMBER", "UNIT") or self.text[self._at - 1] != " ":
            return False
        is_named = self.text[end : end + 2].lstrip().startswith("=")
        return is_named and any(token.type == "SIGN" for token in self.tokens[-4:])

    def _function(self, name: str, end: int, called: bool) -> None:
        if name == "sqrt":
            self._emit("ROOT", name, end)
            return
        self._emit("CALL" if called else "FUNCTION", name, end)
        if name == "log" and (base := re.match(r"(\d+)\(", self.text[end:])):
            self._emit("_SUB", "_", end)
            self._emit("NUMBER", Number(Fraction(base[1])), end + len(base[1]))

    def _sign(self, character: str) -> None:
        end, after_operand = self._at + 1, self._last in _OPERAND_ENDS
        inside = self._open[-1] if self._open else None
        if character == "{":
            is_set = self._last in ("", "SIGN", "_IN", "_OR") and self._is_set()
            self._emit("OPEN" if is_set else "_GROUP", "⦃", end)
        elif character in "([⟨⦃⌊⌈" or (character == "<" and self._opens_vector()):
            self._emit("OPEN", character, end)
        elif character in ")]}⟩⦄⌋⌉" or (character == ">" and inside and inside.value == "<"):
            if not inside or inside.type == "_BAR":
                raise MathsError("unexpected", (self._at, end), text=character)
            self._emit(_CLOSERS[self._open.pop().type], character, end)
        elif character == "|" and after_operand and inside and inside.type == "_BAR":
            self._open.pop()
            self._emit("_END_BAR", character, end)
        elif character == "|":
            self._emit("_BAR", character, end)
        elif character in _SIGNS:
            self._integrals += character == "∫"
            self._emit(_SIGNS[character], character, end)
        else:
            raise MathsError("unexpected", (self._at, end), text=character.strip() or "↵")

    def _is_set(self) -> bool:
        return bool(re.match(r"\{(?:[^{}]|\{[^{}]*\})*\} ?(?:$|[∪∩])", self.text[self._at :]))

    def _opens_vector(self) -> bool:
        listed = re.match(r"<[^<>,]+,[^<>]+>", self.text[self._at :])
        return bool(listed) and self._last not in _OPERAND_ENDS


def _nearest(word: str, likeness: int) -> str:
    known = [*names.functions(), *(name for name in units.names() if name.isascii())]
    best = process.extractOne(word.lower(), known, scorer=ratio, score_cutoff=likeness)
    return best[0] if best else ""
