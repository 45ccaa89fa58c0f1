"""Units written in words become symbols."""

import re
from functools import cache

from core.maths.computing import units


def chinese_names() -> list[str]:
    """The longest first."""
    return sorted((name for name in units.names() if not name.isascii()), key=len, reverse=True)


def _symbol(name: str) -> str | None:
    return units.names().get(name.lower()) or units.names().get(name.lower().rstrip("s"))


@cache
def _loose_prefix() -> re.Pattern[str]:
    """The kilo of "kilo ohms"."""
    return re.compile(rf"(?ai)\b({'|'.join(units.prefix_names())})[ -](?=([a-z]+))")


@cache
def _unit_name() -> re.Pattern[str]:
    # Any other name is a run of Latin letters.
    listed = "|".join([*chinese_names(), *(re.escape(n) for n in units.names() if "." in n)])
    return re.compile(
        r"(?P<join> ?(?:per |/ ?|每)|[ -]?)(?P<before>square |sq\.? ?|cubic |平方|立方)?"
        rf"(?P<name>{listed}|[A-Za-z]+)(?P<after> squared| cubed|平方)?"
    )


def _symbols_at(text: str, position: int, continued: bool) -> tuple[str, int]:
    """The unit named at `position` in symbols, and where its name ends."""
    symbols = ""
    while found := _unit_name().match(text, position):
        name, divides = found["name"], found["join"].strip(" -") != ""
        size = found["before"] or found["after"] or ""
        symbol = _symbol(name)
        if (divides and not symbols and not continued) or not (symbol or name in units.table()):
            break
        power = "^3" if re.search("cub|立", size) else "^2" if size else ""
        if symbol or size or (divides and "/" not in found["join"]):
            symbols += ("/" if divides else " ") + (symbol or name) + power
        else:
            symbols += found[0]
        position = found.end()
    return symbols, position


def names_to_symbols(text: str) -> str:
    """Names that follow a number become symbols: 3 metres per second is 3 m/s."""
    text = _loose_prefix().sub(lambda m: m[1] if _symbol(m[1] + m[2]) else m[0], text)
    written, done = [], 0
    for number in re.finditer(r"[\d)}π](?![\d.])|(?<![A-Za-z])pi", text):
        if number.start() >= done:
            symbols, end = _symbols_at(text, number.end(), continued=number[0] == "}")
            runs_on = symbols != text[number.end() : end] and re.match(
                r"[A-Za-z\d]", text[end:][:1]
            )
            written += [text[done : number.end()], symbols, " " if runs_on else ""]
            done = end
    return "".join([*written, text[done:]])
