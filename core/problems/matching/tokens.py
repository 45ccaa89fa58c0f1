"""Text as a row of numbers, units, signs and words, however it was typed.

This only tells whether two texts are the same problem. It runs outside the pool, so it never
parses or evaluates anything.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from core.maths.parsing.latex import unwrap_latex
from core.problems.matching.lexicon import lexicon
from core.reading.origins import Origins


class TermKind(Enum):
    NUMBER = auto()
    SIGN = auto()
    VARIABLE = auto()
    UNIT = auto()
    WORD = auto()
    ASIDE = auto()  # "Q5)", "(2 marks)": printed with a problem, and no part of it
    LABEL = auto()  # "(b)"
    STOP = auto()
    COMMA = auto()


MATHS = (TermKind.NUMBER, TermKind.SIGN, TermKind.VARIABLE)
SPOKEN = (*MATHS, TermKind.UNIT, TermKind.WORD)


class Term(NamedTuple):
    kind: TermKind
    key: str
    start: int
    end: int


CHINESE = "㐀-鿿"
LETTER = rf"[^\W\d_{CHINESE}²³]"
LABEL = "[a-h]|i{1,3}|iv|[1-9一二三四五六七八九甲乙丙丁]"

MOST_NESTED = 3
_BRACED = r"\{((?:[^{}]|\{[^{}]{0,40}\}){1,80})\}"
_FRACTION = re.compile(rf"\\frac ?{_BRACED} ?{_BRACED}")
_SIGNS = {"sqrt": "√", "pi": "π", "theta": "θ", "<=": "≤", ">=": "≥"}
_SPELT = re.compile(r"(?<![A-Za-z])(?:sqrt ?|(?:pi|theta)(?![a-z]))|[<>]=")
_SAME = dict(zip("−–—‐‑÷∕’‘º˚²³。", "-----//''°°²³。", strict=True))


@lru_cache(maxsize=8192)
def _fold_character(character: str) -> str:
    folded = _SAME.get(character) or unicodedata.normalize("NFKC", character.replace("℃", "c"))
    return folded.lower() if len(folded.lower()) == 1 else character


def fold(text: str) -> str:
    """Lower case and half width, with every character still in its place."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


@cache
def _unit_pattern() -> re.Pattern[str]:
    words = lexicon()
    chinese = [unit for unit in words.units if re.match(f"[{CHINESE}]", unit)]
    names = [unit for unit in words.units if len(unit) > 1 and unit not in chinese]
    letters = [unit for unit in words.units if len(unit) == 1 and unit not in chinese]
    # "120 a week" is not in amperes.
    western = (
        rf"(?:(?:{_any_of(names)})s?|(?!a[ ][a-z])(?:{_any_of(letters)})|(?<=\d)a)(?!{LETTER})"
    )
    return re.compile(
        rf"({_any_of(words.powers)})?({western}|{_any_of(chinese)})(\^\{{?[23]\}}?|[²³]|[23](?!\d))?"
    )


@cache
def _pattern() -> re.Pattern[str]:
    words = lexicon()
    unit = _unit_pattern().pattern
    numerals = [*words.numbers, *words.scales]
    english = _any_of(word for word in numerals if word.isascii())
    chinese = "".join(word for word in numerals if not word.isascii())
    terms = [word for word in words.asking if not word.isascii()]
    operand = rf"(?:[\d(.√\\]|{LETTER}(?!{LETTER}))"
    after_operand = rf"(?:(?<=[\d)²³%])|(?<={LETTER})(?<!{LETTER}{LETTER}))"
    return re.compile(
        rf"""(?mx)
        (?P<aside>
            [(\[]\ ?\d{{1,3}}\ ?(?:marks?|points?|pts?|分)\ ?[)\]]
          | \b(?:q|question\ |problem\ )\d{{1,4}}[).:](?!\d)
          | ^\d{{1,3}}[.)、](?=\ ?(?:{LETTER}{{2}}|a\ |[{CHINESE}]))
          | \bto\ \w{{1,5}}\ (?:decimal\ places?|significant\ figures?|sig\ figs?|[ds]\.?[pf]\b)
          | 小數點?後?第\ ?\w\ ?位 )
      | (?<![a-z\d)²³=+*/^-])(?<![\d)=+*/^-]\ )\((?P<label>{LABEL})\)(?!\ ?[(=+*/^-])
      | (?:^|(?<=[.?。]\ ))(?P<half_label>[a-h])\)
      | (?: (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+)
          | (?P<spelt>(?!one\b(?!\ hundred|\ thousand))(?:{english})(?:[ -](?:{english})){{0,4}}\b
              | (?!三角|四邊|[百千]|一(?![{chinese}]))[{chinese}]{{1,8}} ) )
        (?: [ -]{{0,4}}
            (?P<unit>{unit}(?:(?:\ ?/\ ?|\ per\ ){unit})?) )?
      | (?P<times>(?<=\d)\ ?x\ ?(?=\d))
      | (?P<sign>
            [=+<≤≥^√²³∫±∞] | (?<=.)>
          | {after_operand}\ ?[-/](?=\ ?{operand})
          | (?<!\w)-(?={operand}) | (?<=[{CHINESE}])-(?=\d)
          | \((?=[\w.^ ]{{1,12}}[-+])(?!{LETTER}{{3}}) )
      | (?P<word>{LETTER}+(?:'{LETTER}+)?|(?=[{CHINESE}])(?:{_any_of(terms)}|.))
      | (?P<stop>[?!。;\n]|\.(?!\w))
      | (?P<comma>,)
        """
    )


def tokenize(text: str) -> list[Term]:
    if (plain := _as_typed(text)) == text:
        return _tokens(text)
    origins = Origins(text, plain)
    return [Term(t.kind, t.key, *origins.span(t.start, t.end)) for t in _tokens(plain)]


def _as_typed(text: str) -> str:
    """One spelling for LaTeX and for what a student types in its place."""
    text = re.sub(r"\^\{(\w+)\}", r"^\1", unwrap_latex(text).replace("$", ""))
    for _ in range(MOST_NESTED):
        text = _FRACTION.sub(lambda found: "/".join(map(_held, found.groups())), text)
    text = _SPELT.sub(lambda found: _SIGNS[found[0].strip()], text)
    return text.replace("{", "(").replace("}", ")") if "{" in text else text


def _held(part: str) -> str:
    return f"({part})" if re.search(".[-+]", part.strip()) else part.strip()


def _tokens(text: str) -> list[Term]:
    tokens = [token for found in _pattern().finditer(fold(text)) for token in _read(found)]
    for n, token in enumerate(tokens):
        if token.kind is TermKind.WORD and len(token.key) == 1 and token.key < "⺀":
            beside = tokens[max(n - 1, 0) : n + 2]
            if any(
                t.kind is TermKind.SIGN or (t.kind in MATHS and t.end == token.start)
                for t in beside
            ):
                tokens[n] = token._replace(kind=TermKind.VARIABLE)
    return tokens


def _read(found: re.Match[str]) -> Iterator[Term]:
    group, text = found.lastgroup, found[0]
    start, end = found.span()
    match group:
        case "word":
            word = text.replace("'", "")
            yield Term(TermKind.WORD, lexicon().asking.get(word, word), start, end)
        case "digits" | "spelt" | "unit":
            number = "digits" if found["digits"] else "spelt"
            yield Term(TermKind.NUMBER, _number(found[number]), *found.span(number))
            if found["unit"]:
                yield Term(TermKind.UNIT, _unit(found["unit"]), *found.span("unit"))
        case "sign" if text in "²³":
            yield Term(TermKind.SIGN, "^", start, end)
            yield Term(TermKind.NUMBER, str(unicodedata.digit(text)), start, end)
        case "sign":
            yield Term(TermKind.SIGN, text.strip(), start, end)
        case "label" | "half_label":
            yield Term(TermKind.LABEL, found[group], start, end)
        case "aside" | "stop" | "comma":
            yield Term(TermKind[group.upper()], text, start, end)


def _number(text: str) -> str:
    if text[-1].isalpha():
        return str(lexicon().value(re.findall(f"[a-z]+|[{CHINESE}]", text)))
    whole, _, decimals = text.replace(",", "").partition(".")
    return f"{whole.lstrip('0') or 0}.{decimals.rstrip('0')}".rstrip(".")


@lru_cache(maxsize=1024)
def _unit(text: str) -> str:
    words = lexicon()
    return "/".join(
        (words.units.get(name) or words.units[name[:-1]])
        + (words.powers[before] if before else unicodedata.normalize("NFKC", after).strip("^{}"))
        for before, name, after in _unit_pattern().findall(text.replace(" per ", "/"))
    )


def quantities(tokens: list[Term]) -> Iterator[tuple[Term, str]]:
    """Each number with its unit, or "" if it has none."""
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.kind is TermKind.NUMBER:
            yield token, following.key if following and following.kind is TermKind.UNIT else ""
