"""The kinds of question that quiz tools share, each as the tutor's answer to it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from adapters.courses.formats.rows import BadRow, QuizQuestion
from core.catalogue import DEFAULT_LANGUAGE, language_of, say
from core.checking.answers import check
from core.course import Entry
from core.maths.verdict import Verdict
from core.options import LETTERS, lettered, option_named, split_options

_NUMBER = r"[-+]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:[eE][-+]?\d{1,2})?"
_WORDS = r"[^\W\d_]{2,}(?:[ '’-]+[^\W\d_]+)*|[\u4e00-\u9fff]"
# By a part of the name that Moodle, Canvas or Quizizz gives the kind.
_WHY_NOT = {
    "essay|open|upload|draw|record": "has no one answer that code could check",
    "poll|survey": "has no right answer",
    "description|text.only": "asks nothing",
    "calculated|formula|stack": "makes its numbers from a formula in the site's own language",
    "random": "is drawn from other questions",
    "match|cloze|multi|blank|drop|^dd|gap|order|categor": "has several answers in one",
}


def other_kind(name: str) -> BadRow:
    reasons = (why for pattern, why in _WHY_NOT.items() if re.search(pattern, name.lower()))
    why = next(reasons, "the tutor does not know")
    fix = "Rewrite it as multiple choice, true/false, short answer or numerical."
    return BadRow(f"Its type is {name[:40]!r}, which {why}.", fix)


def choice(question: QuizQuestion, options: Sequence[tuple[str, bool]]) -> QuizQuestion:
    """Each option comes with whether it is right. Empty ones are passed over."""
    filled = [(" ".join(text.split()), is_right) for text, is_right in options if text.strip()]
    filled = _letters_in_place(filled)
    texts = tuple(text for text, _ in filled)
    right = [place for place, (_, is_right) in enumerate(filled) if is_right]
    if sum(is_right for _, is_right in options) > 1:
        raise BadRow("It has several right options.", "Leave one right, or split it.")
    if not right:
        raise BadRow("No option is marked right.", "Mark one.")
    if not 2 <= len(texts) <= len(LETTERS):
        raise BadRow(f"It needs 2 to {len(LETTERS)} options.", "Add or remove some.")
    key = lettered(texts)[right[0]]
    answer = key.letter
    _, as_read = split_options(Entry("", question.text, answer, options=texts).question, answer)
    named = option_named(answer, as_read)
    if len(as_read) != len(texts) or not named or named.letter != answer:
        raise BadRow("Its own letters, such as B), clash with its options'.", "Remove them.")
    return replace(question, options=texts, answer=answer)


def _letters_in_place(options: list[tuple[str, bool]]) -> list[tuple[str, bool]]:
    """Among V, A and W, the A must come first, or a student's "A" could mean either."""
    for place, letter in enumerate(LETTERS[: len(options)]):
        texts = [text.upper() for text, _ in options]
        if letter in texts and texts[place] != letter:
            other = texts.index(letter)
            options[place], options[other] = options[other], options[place]
    return options


def true_or_false(question: QuizQuestion, is_true: bool) -> QuizQuestion:
    language = language_of(question.text, DEFAULT_LANGUAGE)
    true, false = (say(language, f"imported.{word}") for word in ("true", "false"))
    return choice(question, [(true, is_true), (false, not is_true)])


def short_answer(question: QuizQuestion, spellings: Sequence[str]) -> QuizQuestion:
    """Words may be listed. Anything else needs one spelling by which all the others are right."""
    accepted = list({each.casefold(): each for each in spellings[::-1] if each}.values())[::-1]
    if not accepted:
        raise BadRow("No answer earns full marks.", "Give it one.")
    if all(re.fullmatch(_WORDS, each) for each in accepted):
        return replace(question, answer=" / ".join(accepted))
    for key in sorted(accepted, key=lambda each: bool(re.fullmatch(_WORDS, each))):
        if all(each == key or check(each, key).verdict is Verdict.CORRECT for each in accepted):
            return replace(question, answer=key)
    listed = ", ".join(repr(each[:30]) for each in accepted[:4])
    cause = f"Its answers {listed} are neither all words nor all the same value."
    raise BadRow(cause, "Keep one of them, or only the words.")


def without_wildcards(spellings: Sequence[str]) -> list[str]:
    """To Moodle a star stands for any letters, unless it is escaped. 2*x is surely a product."""
    exact = [s for s in spellings if not re.search(r"^\*|(?<!\\)\*$|[^\W\d]{2} ?\*", s)]
    if spellings and not exact:
        raise BadRow("Its only answers have the wildcard *.", "Add one that is spelt out.")
    return [each.replace("\\*", "*") for each in exact]


def numerical(
    question: QuizQuestion, answers: Sequence[tuple[str, str]], unit: str = ""
) -> QuizQuestion:
    """Each of the `answers` is a value and its tolerance. The widest must take in the others."""
    if not answers:
        raise BadRow("No answer earns full marks.", "Give it one.")
    value, tolerance = max(answers, key=lambda answer: abs(number(answer[1])))
    margin = abs(number(tolerance))
    if any(abs(number(v) - number(value)) + abs(number(t)) > margin for v, t in answers):
        raise BadRow("Several different numbers earn full marks.", "Keep one of them.")
    answer = f"{value.strip()} {unit}".strip()
    return replace(question, answer=answer, tolerance=_written(margin) if margin else "")


def between(low: str, high: str) -> tuple[str, str]:
    """A range as a value and its tolerance."""
    ends = number(low), number(high)
    return _written(sum(ends, Decimal()) / 2), _written(abs(ends[1] - ends[0]) / 2)


def number(text: str) -> Decimal:
    if not re.fullmatch(_NUMBER, text.strip()):
        raise BadRow(f"{text.strip()[:40]!r} is not a number.", "Write it as in 2.5 or 3e8.")
    return Decimal(text.strip())


def topic_in(category: str) -> str:
    """The last step of a Moodle category's path, where // is a slash in a name."""
    name = re.split(r"(?<!/)/(?!/)", category.strip())[-1].replace("//", "/").strip()
    return "" if re.fullmatch(r"top|\$\w+\$|Default for .*|.*的預設.*", name) else name


def _written(value: Decimal) -> str:
    """Without the noise that a site's floating point has left."""
    return f"{float(value):.12g}"
