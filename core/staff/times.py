"""When a pause ends, from a TA's words."""

import re
from datetime import UTC, date, datetime, time, timedelta

_UNITS = {
    r"d|days?|天": timedelta(days=1),
    r"h|hrs?|hours?|個?小時": timedelta(hours=1),
    r"m|mins?|minutes?|分鐘?": timedelta(minutes=1),
}
_AMOUNT = rf"(\d{{1,4}}(?:\.\d+)?) ?({'|'.join(_UNITS)})(?![a-z])"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_IN_CHINESE = ("一", "二", "三", "四", "五", "六", "日天")
_MOMENT = r"""(?x)
    (?: (?P<date>\d{4}[-/]\d\d?[-/]\d\d?)t?
      | (?P<day>(?!at\b)[a-z]+|今天|明天|(?:星期|禮拜|[週周])[一二三四五六日天]) )? \s? (?:at\s)?
    (?: (?P<hour>\d\d?) (?=[:：]|\s?[ap]m) (?:[:：](?P<minute>\d\d))? \s? (?P<half>[ap]m)? )?
"""


def end_of(words: str, now: datetime) -> datetime:
    """`2h`, `until 15:30`, `friday 3pm`, `2027-01-08`. Raises `ValueError` for anything else.

    A time alone is the next such time, and a day alone is its first moment, in `now`'s zone.
    """
    words = re.sub(r"^((for|until|till|to)\b|直?到) ?", "", " ".join(words.lower().split()))
    words = _in_english(words)
    if re.fullmatch(f"(?:{_AMOUNT} ?)+", words):
        spans = (float(n) * _unit(unit) for n, unit in re.findall(_AMOUNT, words))
        return sum(spans, timedelta()) + now.astimezone(UTC)  # whether or not the clocks change
    if not (words and (moment := re.fullmatch(_MOMENT, words))):
        raise ValueError(words)
    hour = int(moment["hour"] or 0)
    if moment["half"]:
        hour = datetime.strptime(str(hour), "%I").hour + (12 if moment["half"] == "pm" else 0)
    today = datetime.combine(now, time(hour, int(moment["minute"] or 0)), now.tzinfo)
    if moment["date"]:
        day = date(*map(int, re.split("[-/]", moment["date"])))
        return datetime.combine(day, today.timetz())
    return today + timedelta(days=_days_ahead(moment["day"], now, has_passed=today <= now))


def _in_english(words: str) -> str:
    """週五下午3點半 is friday 3:30pm. 晚上12點 is left unread, as it may belong to either day."""
    day = "(?:[週周]|星期|禮拜)([一二三四五六日])"
    words = re.sub(day, lambda found: _WEEKDAYS["一二三四五六日".index(found[1])] + " ", words)
    words = re.sub(r"(\d) ?點 ?(\d\d)分?", r"\1:\2", words)
    words = re.sub(r"(\d) ?點(半?)", lambda found: found[1] + (":30" if found[2] else ":00"), words)
    words = re.sub(r"(?:上午|早上) ?(?!12)([\d:：]+)$", r" \1am", words)
    return " ".join(re.sub(r"(?:下午|晚上(?! ?12)) ?([\d:：]+)$", r" \1pm", words).split())


def _unit(name: str) -> timedelta:
    return next(length for names, length in _UNITS.items() if re.fullmatch(names, name))


def _days_ahead(day: str | None, now: datetime, *, has_passed: bool) -> int:
    match day:
        case None:
            return int(has_passed)
        case "today" | "今天":
            return 0
        case "tomorrow" | "明天":
            return 1
    [weekday] = [
        number
        for number, (name, numerals) in enumerate(zip(_WEEKDAYS, _IN_CHINESE, strict=True))
        if day in (name, name[:3]) or day[-1] in numerals
    ]
    return (weekday - now.weekday()) % 7 or 7 * has_passed
