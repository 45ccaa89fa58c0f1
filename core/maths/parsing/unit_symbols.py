"""Units written in symbols: m/s², J/(kg·K), ms⁻¹."""

import re

from core.maths.computing.units import combine, raised, symbol_for, table
from core.maths.tree import Unit

# Units that measure one thing together: 1 h 30 min.
COMPOUND = (("h", "min"), ("min", "s"), ("ft", "inch"), ("lb", "oz"))

_FACTOR = re.compile(
    r"(?P<later>(?<=[A-Za-z] )|(?<=[A-Za-z]-[123] ))?"  # J mol-1 K-1 needs no carets
    r"(?P<word>°[CFcf](?![A-Za-z])|[°%‰]|[A-Za-zμΩÅ]{1,8}+)(?![A-Za-zα-ωΔ_]|(?<![a-z]{2})')"
    r"(?:\^(?:[({] ?(?P<held>[-+]?\d) ?[)}]|(?P<bare>[-+]?\d)(?![\d.]\d))"
    r"|(?P<typed>(?<=[ms])[23]|(?<=[a-z]s)-[12]|(?<= s)-[12]|(?(later)-[123]|(?!)))(?![\d.]\d|\d)"
    r"|(?![\d^]))"
)
_JOIN = re.compile(r" ?/ ?\(?| ?· ?|[*.-]| |(?=°[CF])")


def _factor(text: str, start: int) -> tuple[Unit, int] | None:
    if not (found := _FACTOR.match(text, start)):
        return None
    word, power = found["word"], int(found["held"] or found["bare"] or found["typed"] or 1)
    divides = power < 0 or text[start - 1] in "/("
    if (power < 0 and word == "ms") or (divides and not symbol_for(word)):
        # Here symbols are run together: ms⁻¹, gcm⁻³, J/kgK.
        for cut in range(1, len(word)):
            if word[:cut] in table() and word[cut:] in table():
                return ((word[:cut], 1), (word[cut:], power)), found.end()
    symbol = symbol_for(word)
    return (((symbol, power),), found.end()) if symbol and power else None


def read_unit(text: str, start: int) -> tuple[Unit, int] | None:
    """The longest unit written at `start`, and where it ends."""
    if not (first := _factor(text, start)):
        return None
    parts, end = first
    whole, sign, bracketed = (parts, end), 1, False
    while parts[0][0] != "%" and (join := _JOIN.match(text, end)):
        if not (following := _factor(text, join.end())):
            break
        unit, end = following
        spelt_right = text.startswith(unit[0][0], join.end())
        if "/" in join[0]:
            sign, bracketed = -1, bracketed or "(" in join[0]
        elif (
            not spelt_right
            or text[end : end + 2].lstrip().startswith("=")
            or (join[0] in ("-", ".") and parts[-1][0] not in ("N", "kg", "kW"))
        ):
            break
        parts += raised(unit, sign)
        if bracketed and text.startswith(")", end):
            end, bracketed = end + 1, False
        if not bracketed:
            whole = (combine(parts), end)
    return whole if whole[0] else first


def could_be_algebra(typed: str) -> bool:
    """Whether a unit as typed is also a likely product of letters, as 3m and 2mg are."""
    words = re.findall(r"[^\W\d]+", typed)
    if re.search(r"[°%‰]|m/s|s\^\{?-|m[23]", typed):
        return False
    return all(
        word.isascii()
        and (len(word) == 1 or word in ("mg", "ms", "ft", "ha", "cc") or _misspelt(word))
        for word in words
    )


def _misspelt(word: str) -> bool:
    common = word.lower() in ("kg", "km", "cm", "mm", "ml", "hz", "kj", "kw") or word[0] == "u"
    return len(word) == 2 and word not in table() and not common
