"""A time of day: 9:55 pm, 21:55, 晚上9點55分."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from core.goals.goal import Bearing, Spotted
from core.goals.notation import Spot, has, spelt
from core.maths.parsing.numerals import to_digits
from core.maths.verdict import CORRECT, INCORRECT, Judgement

HALF_A_DAY = 12 * 60
_IN_WORDS = (
    r"(?i)\b(?P<minutes>quarter|half|\d\d?|five|ten|twenty(?:.five)?) (?P<way>past|to) "
    r"(?P<hour>\w+)(?P<rest>(?: ?[ap]m| in the \w+)?)"
    r"|(?:[上下中]午|[早晚]上)?[一二兩三四五六七八九十]+[點時][半零一二三四五六七八九十分]+"
)


@dataclass(frozen=True)
class Clock(Spotted):
    ladder = "clock"

    @property
    def fits(self) -> bool:
        """2:15 may as well be a ratio, so the key or the problem must show that it is a time."""
        text, key = self.problem.text, self.whole(self.problem.answer)
        is_plain = re.fullmatch(r"[1-9]\d?[:：]\d\d", self.problem.answer.strip())
        is_timed = (any(self.spot(text)) or has("clock", text)) and not has("ratio-word", text)
        return bool(key) and (is_timed or not is_plain)

    def spot(self, text: str) -> Iterator[Spot]:
        for found in re.finditer(_IN_WORDS, text):
            if spot := next(self.spot(_in_digits(found)), None):
                yield Spot(*found.span(), spot.value)
        for found in _time().finditer(text):
            hour, digits = int(found["hour"]), found["minute"] or found["dotted"] or found["fen"]
            minute = int(digits or 0) + 30 * bool(found["half"])
            said = found["early"] or found["late"] or ""
            half = "" if hour > 12 or not said else " pm" if has("pm", said) else " am"
            is_time = said or found["minute"] or found["dian"]
            if is_time and hour <= 24 and minute < 60:
                value = f"{found['hour']}:{minute:02}{half}"
                if sign := re.match(r" ?(?:\+|-(?![\d ]+:))(?= ?\d)", text[found.end() :]):
                    yield Spot(
                        found.start(), found.end() + sign.end(), f"{value} +"
                    )  # a sum's start
                yield Spot(*found.span(), value)

    def follow_spot(self, value: str, known: Collection[float], is_open: bool) -> Bearing:
        """Students count on by whole hours, or up to the next hour. 2:10 may be 130 min."""
        given = [_minutes(spot.value) % HALF_A_DAY for spot in self.spot(self.problem.text)]
        time, key = _minutes(value) % HALF_A_DAY, _minutes(self.whole(self.problem.answer))
        if value.endswith("+"):
            return Bearing.HOLDS if time in given else Bearing.ASIDE
        if time == key % HALF_A_DAY or (time % 60 == key % 60 and not is_open):
            return Bearing.STATES
        if time in given:
            return Bearing.RESTATES
        if time in known or (
            any(time % 60 == each % 60 for each in given) and time % 60 != key % 60
        ):
            return Bearing.HOLDS
        is_counted = not time % 60 or any(time % 60 == each % 60 for each in given)
        return Bearing.ASIDE if is_counted else Bearing.STATES

    def check(self, claim: str) -> Judgement:
        """Am and pm count only where both say which."""
        key = self.whole(self.problem.answer)
        day = HALF_A_DAY * (2 if _has_half(claim) and _has_half(key) else 1)
        return CORRECT if (_minutes(claim) - _minutes(key)) % day == 0 else INCORRECT


@cache
def _time() -> re.Pattern[str]:
    half = f"{spelt('am')}|{spelt('pm')}"
    return re.compile(
        rf"(?:(?![A-Za-z])(?P<early>{half}) ?)?(?<![\d:.])(?P<hour>\d\d?)"
        r"(?:[:：](?P<minute>\d\d)|\.(?P<dotted>\d\d)"
        r"| ?(?P<dian>[點時](?!間))(?:(?P<half>半)| ?(?P<fen>\d\d?) ?分?)?)?(?![\d:])"
        rf"(?: ?(?=[A-Za-z])(?P<late>{half})(?![a-z]))?"
    )


def _in_digits(found: re.Match[str]) -> str:
    if not found["way"]:
        return re.sub(
            "[零一二兩三四五六七八九十]+", lambda n: to_digits(n[0], words=True), found[0]
        )
    said, hour = (to_digits(found[name].lower(), words=True) for name in ("minutes", "hour"))
    minutes = {"quarter": "15", "half": "30"}.get(found["minutes"].lower(), said)
    if not (minutes.isdecimal() and hour.isdecimal() and 0 < int(hour) <= 12):
        return ""
    time = 60 * int(hour) + int(minutes) * (1 if found["way"].lower() == "past" else -1)
    return f"{time // 60 or 12}:{time % 60:02}{found['rest']}"


def _minutes(time: str) -> int:
    hour, minute = map(int, re.findall(r"\d+", time))
    return 60 * (hour % 12 + 12 * time.endswith("pm") if time.endswith("m") else hour) + minute


def _has_half(time: str) -> bool:
    return time.endswith("m") or time.startswith("0") or _minutes(time) >= 13 * 60
