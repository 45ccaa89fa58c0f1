"""Maths that is said in words, put into symbols for the grammar to read."""

import re
from functools import cache, lru_cache

from core.catalogue import catalogue, languages
from core.maths.parsing.normalise import rewritten
from core.maths.parsing.numerals import to_digits

_SLOTS = {
    "<n>": r"(?<![\d.])\d{1,12}(?:\.\d{1,12})?",
    "<letter>": r"(?<![a-z'’])[b-z](?![a-z'’])",
    "<term>": r"(?:\d{1,12}(?:\.\d{1,12})?[a-z]?|pi|π|[b-z]|a(?! (?!over|divided)\w))(?![a-z\d])",
    "<sum>": r"(?<![\w.])\w{1,4}[²³]? [-+] \w{1,4}[²³]?",
}
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_POWERS = {word: f"{n}th" for n, word in enumerate(_ORDINALS.split(), 3)}
_POWER = re.compile(rf"(to the (?:minus |negative )?)({'|'.join(_POWERS)})\b(?! (?:option|one))")
# The grammar takes these for parts of words, as in 十分 and 每一. Longer numerals never are.
_HAN = "一二兩三四五六七八九十百"
_COUNTED = re.compile(
    rf"(?<![第{_HAN}千萬零點])(?:[{_HAN}]{{2,8}}|[三四五六七八九十])(?=分(?!之)|次(?![方函式根])|步)"
    rf"|(?<=每)[{_HAN[1:]}]+|(?<=剩下)[{_HAN[1:]}][{_HAN}]*(?![{_HAN}千萬零點])"
    rf"|(?<![{_HAN}千萬零點])[{_HAN}]{{1,8}}(?=分之|次方(?!程))"
    r"|兩(?=分[半\d一二三四五十])"
)
_HALF_A_SCALE = re.compile(r"(?<=[a-z]) and a half(?= (?:dozen|thousand|[mb]illion))")
_DIGIT = "[一二三四五六七八九]"
_DISCOUNT = re.compile(f"{_DIGIT}{{2}}(?=折)")
_CHANT = re.compile(rf"(?<![{_HAN}千萬零點])({_DIGIT})({_DIGIT})({_DIGIT}?十{_DIGIT}?)")


@lru_cache(maxsize=256)
def in_symbols(text: str) -> str:
    """So "three x squared plus two" becomes 3x² plus 2, and "7 m each second" 7 m per second."""
    text = _CHANT.sub(_chanted, _HALF_A_SCALE.sub(" point five", text))
    text = _DISCOUNT.sub(lambda found: "".join(to_digits(c, words=True) for c in found[0]), text)
    text = _COUNTED.sub(lambda found: to_digits(found[0], words=True), text)
    text = _POWER.sub(lambda found: found[1] + _POWERS[found[2]], to_digits(text, words=True))
    return rewritten(rules("spoken"), text)


def _chanted(found: re.Match[str]) -> str:
    """三八二十四 is a line of the times table, but 五六十 is "fifty or sixty"."""
    a, b, product = (int(to_digits(part, words=True)) for part in found.groups())
    return f" {a} × {b} = {product} " if a * b == product else found[0]


@cache
def rules(name: str) -> list[tuple[re.Pattern[str], str]]:
    listed = (rule for language in languages() for rule in catalogue(language)[f"guard.{name}"])
    filled = (re.sub("|".join(_SLOTS), lambda slot: _SLOTS[slot[0]], rule) for rule in listed)
    pairs = (rule.split(" → ") for rule in filled)
    return [(re.compile(said, re.IGNORECASE | re.ASCII), symbols) for said, symbols in pairs]
