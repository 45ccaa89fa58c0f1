"""GIFT, Moodle's format for questions in plain text. A blank line ends each question."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from adapters.courses.formats import kinds
from adapters.courses.formats.markup import as_line, as_text
from adapters.courses.formats.rows import BadRow, QuizQuestion, Row, titled

_GRAMMAR = r"""
start: [TEXT] [key [TEXT]]
key: OPEN [WORDS] FEEDBACK* answer* GENERAL? "}"
answer: MARK [WORDS] FEEDBACK*

OPEN: /\{\s*(#(?!###))?/
MARK: /[=~]\s*(%-?[\d.]+%)?/
TEXT: /(\\.|[^{}\\])+/s
WORDS: /(\\.|[^=~#{}\\])+/s
FEEDBACK: /#(\\.|[^=~{}\\])*/s
GENERAL.2: /####(\\.|[^{}\\])*/s
"""
_TITLE = r"(?s)\s*::((?:\\.|[^\\])*?)::"
_FORMAT = r"^\s*\[(?:html|moodle|plain|markdown)\]"
_ESCAPE = r"\\([\\~=#{}:]|n(?!(?:eq?|u|abla|ot|otin)\b))"  # LaTeX has \neq and \nu
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
BLANK = "_____"


class _Answer(NamedTuple):
    sign: str
    text: str
    marks: float  # per cent


def resembles(text: str) -> bool:
    return bool(re.search(r"(?m)\{\s*(?:[=~#]|(?:T|F|TRUE|FALSE)\s*[#}])|^\$CATEGORY:", text))


def rows(text: str) -> Iterator[Row]:
    topic = ""
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    for _, block in groupby(lines, lambda numbered: bool(numbered[1].strip())):
        id, own = None, []
        for number, line in ((number, line.strip()) for number, line in block):
            if line.startswith("$CATEGORY:"):
                topic = kinds.topic_in(line.partition(":")[2])
            elif line.startswith("//"):
                id = found[1] if (found := re.search(r"\[id:([^\]]+)\]", line)) else id
            elif line:
                own.append((number, line))
        if own:
            body = "\n".join(line for _, line in own)
            title = re.match(_TITLE, body)
            read = partial(_question, body[title.end() :] if title else body, topic)
            yield Row(own[0][0], read, id, titled(_unescaped(title[1]) if title else ""))


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


def _question(body: str, topic: str) -> QuizQuestion:
    try:
        before, key, after = _parser().parse(body).children
    except UnexpectedInput as error:
        fix = r"Leave a blank line after each question, and write any other brace as \{ or \}."
        raise BadRow("It does not have one pair of braces round its answers.", fix) from error
    if not isinstance(key, Tree):
        raise kinds.other_kind("description")
    question, text, tail = (
        QuizQuestion(topic=topic),
        _unescaped(before),
        _unescaped(after, strip=False),
    )
    text = f"{text} {BLANK}{tail}" if re.sub("<[^<>]*>", "", tail).strip() else text + tail
    question.text = as_text(text, question)
    opening, first, *rest = key.children
    answers = [_answer(*each.children[:2]) for each in rest if isinstance(each, Tree)]
    if alone := _unescaped(first):
        answers.insert(0, _Answer("", alone, 100))
    right = [answer.text for answer in answers if answer.marks >= 100]
    if str(opening).endswith("#"):
        return kinds.numerical(question, [*map(_range, right)])
    if not answers:
        raise kinds.other_kind("essay")
    if len(answers) == 1 and alone.upper() in _TRUTHS:
        return kinds.true_or_false(question, _TRUTHS[alone.upper()])
    if alone and answers[1:]:
        raise BadRow(f"{alone[:40]!r} has no = or ~ before it.", r"Write any other = as \=.")
    if any(answer.sign == "~" for answer in answers):
        options = [(as_line(a.text), a.marks >= 100 if right else a.marks > 0) for a in answers]
        return kinds.choice(question, options)
    if all(answer.sign and "->" in answer.text for answer in answers):
        raise kinds.other_kind("matching")
    return kinds.short_answer(question, kinds.without_wildcards(right))


def _answer(mark: Token | Tree[Token], words: Token | Tree[Token] | None) -> _Answer:
    sign, weight = str(mark)[0], str(mark)[1:].strip().strip("%")
    marks = float(kinds.number(weight)) if weight else 100 if sign == "=" else 0
    return _Answer(sign, _unescaped(words), marks)


def _range(text: str) -> tuple[str, str]:
    if ".." in text:
        return kinds.between(*text.split("..", 1))
    value, _, tolerance = text.partition(":")
    return value, tolerance or "0"


def _unescaped(written: object, *, strip: bool = True) -> str:
    text = re.sub(_FORMAT, "", str(written or ""))
    text = re.sub(_ESCAPE, lambda found: found[1].replace("n", "\n"), text)
    return text.strip() if strip else text
