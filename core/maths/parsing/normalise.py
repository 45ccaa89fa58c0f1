"""Many spellings become one, so that the grammar stays small. Line breaks are kept."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache

from core.maths.parsing.latex import unwrap_latex
from core.maths.parsing.markup import plain
from core.maths.parsing.numerals import to_digits
from core.maths.parsing.unit_names import chinese_names, names_to_symbols
from core.maths.parsing.unit_symbols import COMPOUND

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

_SAME = {
    "-": "−–—‐‑‒﹣➖", "+": "﹢➕", "×": "✕✖⨯╳", "·": "⋅∙•‧・", "/": "⁄∕", "*": "∗", "÷": "➗",
    "≤": "≦⩽", "≥": "≧⩾", "≈": "≒≃≅", "=": "≡", "°": "º˚", "°C": "℃", "°F": "℉", "μ": "\u00b5",
    "Ω": "\u2126", "K": "\u212a", "Å": "\u212b", "Δ": "∆△", "π": "𝜋", "L": "ℓ", "'": "′’",
    "∅": "Ø", "⟨": "〈", "⟩": "〉", ", ": "、", "^": "ˆ", "√[3]": "∛", "√[4]": "∜",
    "": "$€£¥【】「」",
}  # fmt: skip
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ", "0123456789+-()nx")
_LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")

_NUMBER = r"\d{1,20}(?:\.\d{1,20})?"
_ENDS = r"(?:(?<=[\d)}%°π])|(?<=(?<![A-Za-z])[b-z]))"
_STARTS = r"(?=-?(?:[\d(√π]|\.\d|[b-z](?![A-Za-z])|sqrt|pi\b))"
_RADICAND = r"(?=\d|(?<=of )(?:\(|[b-z]\b(?! ?[-+^=])))"
_WITH_REMAINDER = (
    r"(?<![\d.])(\d{1,15}) ?[/÷] ?(\d{1,15}) ?= ?(\d{1,15}),? ?"
    r"(?:[rR]|rem|remainder|(?:…|⋯|\.\.\.)+ ?餘?|餘數?) ?(\d{1,15})(?![\d/]|\.\d)"
)
_SHARE = rf"(?:{_NUMBER}[a-z]?|[a-z]|\([^():=]{{1,30}}\))"
_RATIO = rf"{_SHARE}(?:(?::| : ){_SHARE}){{1,5}}"
# Times of day are no proportion: 2:30 + 1:15 = 3:45, 14:30 = 2:30 pm.
_PROPORTION = (
    rf"(?a)(?<![\w.:)])(?<![-+*/^×÷])(?<![-+*/^×÷] ){_RATIO}(?: ?= ?{_RATIO}){{1,5}}"
    r"(?![\w:(]|\.\d| ?[-+*/^×÷]| [ap]\.?m\b)"
)
_ABBREVIATED = (
    "ft|in|yds?|mi|lbs?|oz|gal|qts?|pts?|tb?sp|hrs?|mins?|secs?|wks?|mos?|yrs?|[ck]m|kg|ml"
)
_OPERATORS = {
    "+": "plus|加上|加",
    "-": "minus|take away|減去|減掉|減",
    "×": "times|multiplied by|乘以|乘上|乘",
    "÷": "divided by|除以",
    "/": "over|out of",
    "=": "equals|is equal to|等於",
    "≈": "約等於",
    "±": "plus or minus",
    "≥": "(?:is )?(?:greater|more) than or equal to|is at least|至少[是為]?|大於或?等於|不小於",
    "≤": "(?:is )?less than or equal to|is at most|(?:至多|最多)[是為]?|小於或?等於|不大於",
    ">": "(?:is )?greater than|大於",
    "<": "(?:is )?less than|小於",
    "≠": "不等於",
    "^": "to the power of|to the power",
}


@cache
def _characters() -> Mapping[int, str]:
    squared = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x3380, 0x33C5)}
    return squared | {ord(other): usual for usual, others in _SAME.items() for other in others}


def _vulgar(found: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", found[2]).replace("⁄", "/")
    return f"{found[1]} {fraction}" if found[1] else f"({fraction})"


def _arc_minutes(found: re.Match[str]) -> str:
    return f"° {found[1]} arcmin" + (f" {found[2]} arcsec" if found[2] else "")


def _part(found: re.Match[str]) -> str:
    number, text = int(found[1]), found.string
    is_part = f"({number - 1})" in text or f"({number + 1})" in text or found.start() == 0
    return f"({chr(ord('a') + number - 1)}) " if is_part else found[0]


def _discount(found: re.Match[str]) -> str:
    """七五折 is 75% of the price."""
    digits = "".join(found.groups("")).translate(
        str.maketrans("一二三四五六七八九對", "1234567895")
    )
    return f" {digits.ljust(2, '0')}% 的價格" if digits.isdecimal() else found[0]


def _time_between(found: re.Match[str]) -> str:
    """Only before an equals sign: 9:15 - 10:05 alone is a range."""
    if not re.match(" ?=", found.string[found.end() :]):
        return found[0]
    return "({} h {} min) - ({} h {} min)".format(*map(int, found.groups()))


def _selection(found: re.Match[str]) -> str:
    return f"{found[1] or 'C'}({found[2]}, {found[3]})"


def _matrix(found: re.Match[str]) -> str:
    """[1 2; 3 4]."""
    rows = [row.replace(",", " ").split() for row in found[1].split(";")]
    if all(len(row) == 1 for row in rows):
        return found[0]
    return "[" + ", ".join(f"[{', '.join(row)}]" for row in rows) + "]"


def as_quotients(ratio: str) -> str:
    """3:4 is 3/4, and 6:8:10 is (6/10, 8/10)."""
    shares = map(str.strip, ratio.split(":"))
    *parts, last = (re.sub(r"^([\d.]+[a-z])$", r"(\1)", share) for share in shares)
    quotients = ", ".join(f"{part}/{last}" for part in parts)
    return f"({quotients})" if len(parts) > 1 else quotients


def _proportion(found: re.Match[str]) -> str:
    return " = ".join(map(as_quotients, found[0].split("=")))


def _outer_ranges(found: re.Match[str]) -> str:
    """The comma in "x < -1, x > 3" can only mean "or"."""
    return f"{found[1]} or {found[3]}" if float(found[2]) <= float(found[4]) else found[0]


def _compile(*rules: tuple[str, str | Callable[[re.Match[str]], str]]) -> list[Rule]:
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]


@cache
def _sign_rules() -> list[Rule]:
    digraphs = {"<=": "≤", "=<": "≤", ">=": "≥", "=/=": "≠", "=>": "⇒", "->": "→", "==": "="}
    digraphs |= {"+/-": "±", "~=": "≈", "**": "^", "<>": "≠"}
    return _compile(
        ("|".join(map(re.escape, digraphs)), lambda found: digraphs[found[0]]),
        # The parts of a question, which would be read as factors: (1) 13 (2) 11.
        (r"(?<![^\s。,:])\(([1-8])\)(?= \d|\d\d| ?[\u4e00-\u9fff]| [A-Za-z]{3})", _part),
        (r"(?<=[打享]) ?([一-龥1-9])([一-龥1-9])?折", _discount),
        (r"(?<=[\])]) ?& ?(?=\[|\([^()]*(?:inf|∞))", " ∪ "),
        (_WITH_REMAINDER, r"\1 / \2 = \3 + \4/\2"),
        (r"(?<![\d:])(\d\d?):(\d\d) ?- ?(\d\d?):(\d\d)(?![\d:])", _time_between),
        (r"(?<=[A-Za-z ])!=", "≠"),
        (r"(?:^|(?<=[=(,])|(?<== ))\+-", "±"),
        (r"(?<= )\+-(?= )|\+-(?=√|sqrt)", "±"),
        (r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿˣ]+", lambda found: f"^{{{found[0].translate(_RAISED)}}}"),
        (r"[₀-₉]+", lambda found: f"_{{{found[0].translate(_LOWERED)}}}"),
        (r"(?:(\d) ?)?([¼-¾⅐-⅞])", _vulgar),
        (r"(?<=\d)(\.\d+)(?:\.{3,}|⋯+|…+)(?!\d)", r"\1…"),
        (r"(?<![\d°])(?<!° )(\d+)' ?(\d+(?:\.\d+)?)(?:[\"”″]|'')", r"\1 ft \2 inch"),
        (r"(?<=\d)° ?(\d+)'(?: ?(\d+)(?:\"|''))?", _arc_minutes),
        (r"^([^=<>≤≥≈⇒]+)⇒(?=[^=<>≤≥≈⇒]+$)(?<=[a-z ]⇒)", r"\1≥"),
        (r"^[{⦃] ?[a-z] ?(?:∈ ?[Rℝ] ?)?[|:](.+)[}⦄]$", r"\1"),
        (r"\[([-\d./, ]+(?:;[-\d./, ]+)+)\]", _matrix),
        (r"(?<![A-Za-z])([CP]) ?\^\{?(\d+)\}?_\{?(\d+)\}?", r"\1(\2, \3)"),
        (r"(?<![A-Za-z])([CP])_\{?(\d+)\}?\^\{?(\d+)\}?", r"\1(\3, \2)"),
        (r"(?<![A-Za-z\d.])(?:([CP]) ?)?(\d+) ?取 ?(\d+)(?(1)|(?= ?[=×*]))", _selection),
        (r"(?<=\d) ([CP]) (?=\d+ ?=)", r"\1"),
        (r"(∫[^∫]{0,30}?\\frac)\{ ?(d[a-z])\}(\{(?:[^{}]|\{[^{}]*\}){1,80}\})", r"\1{1}\3 \2"),
        (r"(?:\\frac\{)?d\^\{?2\}?(?:/|\}\{)d([a-z])\^(?:\{2\}|2)\}?", r"d/d\1 d/d\1 "),
        (rf"(?<![A-Za-z_])([ij])({_NUMBER})$", r"\2\1"),
        (rf"∠ ?(-?{_NUMBER}°)", r" * e^(i*(\1))"),
        (_PROPORTION, _proportion),
        (r"(?<=[\d}]) ?/mol\b", " mol^-1"),
        (rf"^([a-z] ?[<≤] ?(-?{_NUMBER})), ?([a-z] ?[>≥] ?(-?{_NUMBER}))$", _outer_ranges),
        (r"  +", " "),
    )


@cache
def _chinese_rules() -> list[Rule]:
    # Before most names of one character, 半 is an idiom: 想了半天.
    unit = "|".join(name for name in chinese_names() if len(name) > 1 or name == "秒")
    return _compile(
        (rf"百分之 ?({_NUMBER})", r"\1%"),
        (rf"千分之 ?({_NUMBER})", r"\1‰"),
        # 開根號 is a verb: it acts on the number that it touches, and not on what follows a space.
        (rf"(?<![-+*/×÷^=\d.])(?<![-+*/×÷^=] )({_NUMBER}) ?開根號(?= ?[=≈是得等])", r"√\1"),
        (r"(?:(?<=\d) ?倍的?)?(?:(?<!開)根號 ?|(?<!\d)開根號(?=[\d(]))", "√"),
        # A space ends a clause, so 乘3 540元 has two numbers.
        (r"(?<=[\u4e00-\u9fff])(?<![是為有得於約])([×÷]?\d{1,3}) (?=[1-9]\d\d(?!\d))", r"\1, "),
        # The colon after "divide by 5" ends an instruction, and starts no ratio.
        (rf"([加減乘除][上去以]? ?-?{_NUMBER}): ?", r"\1: "),
        (rf"(√?{_NUMBER}) ?分之 ?(負?(?:\d*√)?{_NUMBER}|\d*π)", r"\2/\1"),
        (rf"(?<=\d) ?的 ?(?={_NUMBER}(?: ?%|/\d))", " × "),
        (r"(?<=\d) ?又 ?(?=\d+/)", " "),
        (r"正負 ?(?=[\d√])", "±"),
        (r"負的? ?(?=[\d√]|無[限窮])|[零0]下 ?(?=\d)", "-"),
        (r"無[限窮]大", "∞"),
        (r"(?<![\d.])(\d)成(\d)?(?![\u4e00-\u9fff])", lambda m: f"{m[1]}{m[2] or 0}%"),
        (rf"(?:(?<![\d.])(\d+)個|(?<![前後上下]))半個?(?={unit})", lambda m: f"{m[1] or 0}.5"),
        (rf"(?<![\d.])(\d+) ?({unit}|[天個])半(?![\u4e00-\u9fff](?<![嗎吧呢喔]))", r"\1.5\2"),
        (r"(?:^|(?<=[是為]))半(?![\u4e00-\u9fff])", "1/2"),
        (
            rf"的 ?(-?{_NUMBER}|[二三四五]) ?次方(?!程)",
            lambda m: f"^{{{to_digits(m[1], words=True)}}}",
        ),
        (r"[平立]方(?=單位)", ""),
        (r"(?<=[\d)a-z]) ?的?平方(?![公毫厘釐米英千根])", "^{2}"),
        (r"(?<=[\d)a-z]) ?的?立方(?![公毫厘釐米英千根])", "^{3}"),
        (rf"攝氏 ?(-?{_NUMBER}) ?度", r"\1°C"),
        (rf"華氏 ?(-?{_NUMBER}) ?度", r"\1°F"),
        (r"(?<=\d) ?度 ?([CF])(?![A-Za-z])", r"°\1"),
        (r"(?<=\d) ?分(?= ?\d+ ?秒)|(?<=[/每])分(?![鐘公貝])", "分鐘"),
        (r"(小時 ?\d+) ?分(?![鐘之])", r"\1分鐘"),
        (rf"([時分秒])速([是為約有 ]{{0,3}}{_NUMBER} ?(?:公里|公尺|英里|米|k?m(?!/)))", _speed),
        (rf"每(秒|分鐘|小時)鐘?([\u4e00-\u9fff ]{{0,3}}?{_NUMBER} ?(?:公[里尺分升]|米))", r"\2/\1"),
    )


def _speed(found: re.Match[str]) -> str:
    period = {"時": "h", "分": "min", "秒": "s"}[found[1]]
    return f"{found[2]}/{period}"


@cache
def _word_rules() -> list[Rule]:
    signs = list(_OPERATORS)
    spoken = "|".join(f"({words})" for words in _OPERATORS.values())
    return _compile(
        (
            rf"{_ENDS}(?: |(?![a-z]))(?:{spoken})(?: |(?<![a-z])){_STARTS}",
            lambda found: f" {signs[(found.lastindex or 0) - 1]} ",
        ),
        (r"(?i)\bplus or minus ", "±"),
        (r"(?i)\b(?:negative|minus) (?=\d|inf)", "-"),
        (
            rf"(?i)(?<![a-z])(?:the )?(?:(square )|(cube ))?root ?(?:of )?{_RADICAND}",
            _root,
        ),
        (rf"{_ENDS} (?:(squared)|cubed)\b", lambda found: "^{2}" if found[1] else "^{3}"),
        (r"(?i)\btwice (?=\d+(?:\.\d+)?[^.,;\d]{0,30}=)", "2 × "),
        (r"(?<![\d/])(\d+) and (?=(\d{1,3})/(\d{1,3})(?!\d))", _mixed),
        (r"(?i)\b((?:by|add|subtract|away) -?[\d.]+) (?=[a-z] ?[=<>≤≥])", r"\1, "),
        (r"(?i)\bdelta ?(?=[a-z]\b)", "Δ"),
        (r"(?i)\bper cent\b", "percent"),
        (r"(/\d+)(?:th|rd|nd)s?\b", r"\1"),
        (r"(?i)(?:°|deg(?:rees?)?) ?(?:(c)(?:elsius|entigrade)?|(f)(?:ahrenheit)?)\b", _scale),
        (r"(?i)\bdegrees? (?=kelvin)|°(?=K\b)", ""),
        (r"(?<=\d)( ?[kKMm])[ -]?[oO]hms?\b", r"\1Ω"),
        (r"(?<=\d) ?in(?=$|\^)", " inch"),
        # An area in no particular unit is a bare number.
        (r"(?i)\b(?:square|sq\.?|cubic) (?=units?\b)", ""),
        (r"(?i)(?<![a-z])(units?)(?:\^\{?[23]\}?| squared| cubed)", r"\1"),
        (r"(?<=\d )(sq\.?|square|cubic) in\b", r"\1 inch"),
        (r"(%|percent|\d/\d+) of (?:the|his|her|their|th[eo]se) (?=\d)", r"\1 of "),
        # The dot of an abbreviation ends no sentence: 8 ft. * 20 ft. = 160 sq. ft.
        (rf"(?<=[\d /])({_ABBREVIATED})\.(?= ?[-+*×/÷=)]| ?x ?\.?\d| (?:of|per|each)\b)", r"\1"),
    )


def _mixed(found: re.Match[str]) -> str:
    """As in "2 and 1/2", but not "45/15 = 3 and 120/15 = 8", which is two sums."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    is_between_sums = before.rstrip().endswith("=") and re.match(r"[^a-z]*=", after)
    return found[0] if is_between_sums or int(found[2]) >= int(found[3]) else f"{found[1]} "


def _root(found: re.Match[str]) -> str:
    if found[0].lower().startswith("the") and not found.lastindex:
        return found[0]
    return "√[3]" if found[2] else "√"


def _scale(found: re.Match[str]) -> str:
    return "°C" if found[1] else "°F"


def spoken_sign(words: str) -> str | None:
    """The sign that some words end on: × for "boxes times", + for 個加."""
    spoken = (
        sign for sign, said in _OPERATORS.items() if re.search(f"(?<![a-z])(?:{said})$", words)
    )
    return next(spoken, None)


def _per_unit(text: str) -> str:
    """The h of $12/h is an hour, unless dollar signs enclose LaTeX."""
    if "$" not in text or re.search(r"\$(?![\d.])", text):
        return text
    spelt = {"h": "hour", "m": "metre", "L": "litre", "g": "gram", "ft": "foot"}
    return re.sub(rf"(\$[\d.,]+/)({'|'.join(spelt)})\b(?!\^)", lambda m: m[1] + spelt[m[2]], text)


def rewritten(rules: Iterable[Rule], text: str) -> str:
    for pattern, replacement in rules:
        if pattern.search(text):  # few do, and `sub` prepares its template regardless
            text = pattern.sub(replacement, text)
    return text


def normalise(text: str, *, number_words: bool = True) -> str:
    return _normalised(text, number_words)


@lru_cache(maxsize=1024)  # apart, as a cache tells a default from the same value passed in
def _normalised(text: str, number_words: bool) -> str:
    if re.fullmatch(r"-?[0-9]*\.?[0-9]+", text):  # a bare number, as most answers are
        return text
    text = re.sub(r"\b(?:NT|US)\$", "", _per_unit(unwrap_latex(plain(text))))
    text = rewritten(_sign_rules(), text.translate(_characters()))
    has_words = re.search(r"[A-Za-z]\.?[A-Za-z]|° [CF]|°[cfK]|[\u3007\u4e00-\u9fff]", text)
    if has_words:
        text = to_digits(text, words=number_words)
        if not text.isascii():
            text = rewritten(_chinese_rules(), text)
        text = names_to_symbols(rewritten(_word_rules(), text))
        for larger, smaller in COMPOUND if " and " in text else ():
            text = re.sub(rf"(?<=\d {larger}) and(?= \d+ {smaller}\b(?![/^]))", "", text)
    return text.strip(" ")
