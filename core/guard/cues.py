"""The words that the guard listens for, from every language's `guard.toml` at once."""

import re
from functools import cache

from core.catalogue import catalogue, languages
from core.phrases import EDGE, wordings

_SENTENCE_END = r"(?<=[?？！。\n])|(?<=\D!)|(?<=\.)(?=\s)"
_CLAUSE_END = r"[,.](?!\d)|[!?。;、\n—]|:(?= )|(?<=[a-z]{2}) [-–] "
_ORDINAL = (
    r"(?:\d{{1,3}}|[一二三四五六七八九十]{{1,3}}|one|two|three|four|five)(?!\w(?a:(?<=\w))|[.,]\d)"
)
_LABELLED = (
    rf"{{cue}} ?#?{_ORDINAL}(?:(?: and | to |-|[和與到、]){_ORDINAL})?(?! ?[-+*/×÷=^] ?[\d(])"
)
_ITEM = re.compile(r"^ *[一二三四五六七八九十][、.]", re.MULTILINE)
_INLINE_ITEM = re.compile(r"(?<![^\s:])\([1-9]\)(?= ?[^\W\d]{2})")


def _any_of(*names: str) -> str:
    return EDGE + wordings(*(f"guard.{name}" for name in names)) + EDGE


@cache
def _compiled(template: str, names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        template.format(cue=_any_of(*names), filler=_any_of("filler", "roughly")), re.IGNORECASE
    )


def has(text: str, *names: str) -> bool:
    return bool(_compiled("{cue}", names).search(text))


def starts(text: str, *names: str) -> bool:
    return bool(_compiled(r"\s*{cue}", names).match(text))


def ends(text: str, *names: str) -> bool:
    """Whether `text` leads up to a number with such a cue: "the answer is just $"."""
    return bool(_compiled(r"{cue}(?:[\s:$£€\"「]|{filler})*$", names).search(text))


def is_only(text: str, *names: str) -> bool:
    return bool(_compiled(r"\W*{cue}\W*", names).fullmatch(text))


def without(text: str, *names: str) -> str:
    return _compiled("{cue}", names).sub(" … ", text)


def without_labels(text: str) -> str:
    """The text without the numbers of steps, pages and items of a list."""
    if "(1)" in text:
        text = _INLINE_ITEM.sub(" … ", text)
    return _ITEM.sub(" … ", _compiled(_LABELLED, ("label",)).sub(" … ", text))


def following(text: str, *names: str) -> list[str]:
    """The two words, or the one Chinese character, after each cue."""
    found = _compiled(r"{cue} ?(?P<next>[a-z]+(?: [a-z]+)?|\w)", names).finditer(text)
    return [each["next"] for each in found]


def rest(text: str, *names: str) -> str:
    """What follows the first cue, if there is one."""
    found = _compiled("{cue}", names).search(text)
    return text[found.end() :] if found else ""


def with_ordinals_as(letters: str, text: str) -> str:
    """So that "the third option" reads as (C)."""
    for language in languages():
        for letter, ordinal in zip(letters, catalogue(language)["guard.ordinals"], strict=False):
            text = re.sub(f"(?i){ordinal}{_any_of('option')}", f" ({letter}) ", text)
    return text


def words(text: str) -> list[str]:
    return re.findall(r"[a-z]+|[^\W\d_]", text.lower())


def sentences(text: str) -> list[str]:
    return [part for part in re.split(_SENTENCE_END, text) if part.strip()]


def statements(text: str) -> list[str]:
    """The sentences that are no questions."""
    return [each for each in sentences(text) if not each.rstrip().endswith("?")]


def clauses(text: str) -> list[str]:
    """Never empty, so that the first and the last can always be asked for."""
    return re.split(_CLAUSE_END, text)
