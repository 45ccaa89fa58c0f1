"""Numbers written in words, Chinese or English, turned into digits."""

import re
from decimal import Decimal

_DIGITS = {c: n for n, same in enumerate(["零〇", "一", "二兩两", *"三四五六七八九"]) for c in same}
_PLACES = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"萬": 10**4, "万": 10**4, "億": 10**8, "亿": 10**8, "兆": 10**12}
_DIGIT = f"[{''.join(_DIGITS)}]"
_NOT_PREFIX = "(?![克米瓦焦帕卡歐伏赫分])"  # 千克 is a unit
_CHINESE = re.compile(
    rf"(?:{_DIGIT}|十|(?<![\d.])\d{{1,12}}(?:\.\d{{1,12}})? ?(?=[百千萬万億亿兆]{_NOT_PREFIX}))"
    rf"(?:{_DIGIT}|[十百萬万億亿兆]|千{_NOT_PREFIX}|(?<=[百千萬億])\d{{1,4}}(?![\d.])){{0,30}}"
    rf"(?:[點点]{_DIGIT}{{1,20}}[萬億]?)?"
)
# Numerals that are part of a word: 一下, 三角形, 十分, 第三.
_WORD_AFTER = re.compile(
    "[下些樣样起定直般點開切共旦邊角次步心意律]|分(?![之鐘])|個?(?:一[步個]|方程|量)|元[一二]次"
)
_WORD_BEFORE = tuple("第這那哪每另同唯統萬之下上")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_COUNTS = {word: n for n, word in enumerate(_SMALL.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_ORDINALS = "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PARTS = {word: n for n, word in enumerate(_ORDINALS.split(), 3)}
_PARTS |= {"half": 2, "halve": 2, "quarter": 4, "hundredth": 100, "thousandth": 1000}
_ONE = "|".join(_SMALL.split()[:10])
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[- ](?:{_ONE}))?|{_SMALL.replace(' ', '|')})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_ENGLISH = re.compile(
    rf"\b(?:{_BELOW_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {_BELOW_100})?){{0,6}}"
    rf"(?: point(?: (?:{_ONE})\b){{1,20}})?",
    re.IGNORECASE | re.ASCII,
)
# "4 dozen eggs" counts dozens.
_SCALED = re.compile(
    rf"(?<![\d.,])(\d{{1,12}}(?:\.\d{{1,12}})?) (?!dozen .)({_SCALE})", re.IGNORECASE | re.ASCII
)
_FRACTION = re.compile(
    rf"\b(\d{{1,6}}|an?)[- ]({'|'.join(_PARTS)})s?\b(?![ -](?:step|li[nfv]es?|try|way|term)\b)",
    re.IGNORECASE | re.ASCII,
)
_HALF_OF_ONE = re.compile(r"\bhalf an? (?=[a-z])", re.IGNORECASE)
_AND_A_HALF = re.compile(
    rf"(?<![\w.])(\d{{1,6}}|an?) (?!{'|'.join(_PARTS)})([a-z]{{1,12}}) and a half\b", re.IGNORECASE
)
# Elsewhere "half" acts on something: "half of it", "cut in half", "the second half".
_HALF_ALONE = re.compile(
    r"(?:^|\b(?:is|it|its|be|get|got|equals|exactly|just) |'s |= ?)(half)(?![- ]?\w)", re.IGNORECASE
)
# A share of a number in digits is part of its sum: half of 14 = 7.
_SHARE = re.compile(
    rf"\b(?:(?:(?:an?|{_ONE})[- ](?:{'|'.join(_PARTS)})s?)"
    r"|(?<!\w-)(?<!first )(?<!second )half)(?= of \d)",
    re.IGNORECASE | re.ASCII,
)
_CHANCE = re.compile(
    r"(?<!the )(?<![\w.])(\d{1,6}) in (?:every )?(\d{1,9})"
    r"(?= chance| probability|[.,;?!]?(?:\n|$)|[.,;?!] )"
)


def _digits(number: Decimal | int) -> str:
    return f"{Decimal(number).normalize():f}"


def _chinese_value(numeral: str) -> str:
    whole, _, decimals = numeral.replace("点", "點").partition("點")
    if decimals:
        digits = "".join(str(_DIGITS[c]) for c in decimals if c in _DIGITS)
        written = f"{_chinese_value(whole)}.{digits}"
        scale = _MYRIADS.get(decimals[-1])
        return _digits(Decimal(written) * scale) if scale else written
    total = section = pending = Decimal(0)
    place = 1
    for part in re.findall(r"[\d.]+|\S", whole):
        if part in _PLACES:
            place = _PLACES[part]
            section, pending = section + (pending or 1) * place, Decimal(0)
        elif part in _MYRIADS:
            place = _MYRIADS[part]
            so_far = section + pending
            total = (total + so_far) * place if total < place else total + so_far * place
            section = pending = Decimal(0)
        else:
            pending = pending * 10 + Decimal(_DIGITS.get(part, part))
            place = place if pending else 1
    # 兩千五 is 2500: a last lone digit takes the place below the one before it.
    if place > 10 and pending < 10:
        pending *= place // 10
    return _digits(total + section + pending)


def _chinese(found: re.Match[str], everywhere: bool) -> str:
    text, numeral = found.string, found[0]
    if not numeral[0].isdigit():
        before = text[max(0, found.start() - 2) : found.start()]
        in_word = _WORD_AFTER.match(text, found.end()) or (
            before.endswith(_WORD_BEFORE) and before not in ("分之", "零下", "加上", "乘上")
        )
        # 三四 is "three or four".
        vague = len(numeral) == 2 and all(c in _DIGITS for c in numeral)
        if not everywhere or in_word or vague:
            return numeral
    return _chinese_value(numeral)


def _english(found: re.Match[str]) -> str:
    whole, _, decimals = found[0].lower().partition(" point ")
    total = section = 0
    for word in re.findall(r"\w+", whole):
        if word in _COUNTS:
            section += _COUNTS[word]
        elif word in _SCALES:
            section = (section or 1) * _SCALES[word]
            if _SCALES[word] >= 1000:
                total, section = total + section, 0
    digits = "".join(str(_COUNTS[word]) for word in decimals.split())
    return f"{total + section}.{digits}".rstrip(".")


def _share(found: re.Match[str]) -> str:
    count, part = re.split("[- ]", f"a {found[0].lower()}")[-2:]
    return f"{_COUNTS.get(count, 1)}/{_PARTS[part.removesuffix('s')]}"


def to_digits(text: str, *, words: bool) -> str:
    """Without `words`, only numbers that start in digits change: 3萬, 2 million."""
    if not text.isascii():
        text = _CHINESE.sub(lambda found: _chinese(found, words), text)
        if words:
            text = text.replace("1半", "1/2")
    if " of " in text:
        text = _SHARE.sub(_share, text)
    if words:
        text = _ENGLISH.sub(_english, _HALF_OF_ONE.sub("0.5 ", text))
        text = _AND_A_HALF.sub(lambda m: f"{m[1] if m[1].isdigit() else 1}.5 {m[2]}", text)
        text = _CHANCE.sub(lambda m: f"{m[1]}/{m[2]}" if int(m[1]) < int(m[2]) else m[0], text)
        text = _FRACTION.sub(
            lambda m: f"{m[1] if m[1].isdigit() else 1}/{_PARTS[m[2].casefold()]}", text
        )
        text = _HALF_ALONE.sub(lambda m: m[0].removesuffix(m[1]) + "1/2", text)
    return _SCALED.sub(lambda m: _digits(Decimal(m[1]) * _SCALES[m[2].casefold()]), text)
