"""Which questions each message in a thread answers, and what that adds up to.

Every question carries a tag, and the stand-in model repeats the tags that it is shown, so its
replies speak for themselves. A reply in the catalogue's words has none: it is credited with the
questions of the next turn in the audit trail that has those words. Questions that wait together
are merged into one turn, and its one reply answers each of them.
"""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence

from core.audit import AuditEvent
from core.display import to_unicode

Turn = tuple[Sequence[str], str]  # the tags that were heard, and the reply


def tag(number: int) -> str:
    """Letters only, or the tutor would take it for maths."""
    return "ref" + f"{number:06}".translate(str.maketrans("0123456789", "bcdfghjkmn"))


def tags(text: str) -> list[str]:
    return re.findall("ref[bcdfghjkmn]{6}", text)


def turns_in(audit: Iterable[AuditEvent]) -> list[Turn]:
    heard, turns = [], []
    for event in audit:
        if event.event_type == "heard":
            heard = [found for each in event.details["events"] for found in tags(each["text"])]
        elif event.event_type == "reply":
            turns.append((heard, to_unicode(event.details["text"])))
    return turns


def tally(asked: Sequence[str], shown: Sequence[str], turns: Sequence[Turn]) -> Counter[str]:
    """For one thread: the tags that were asked, and the bot's messages as the platform has them."""
    recorded = defaultdict(deque)
    for heard, reply in turns:
        recorded[_letters(reply)].append(heard)
    counts, answered = Counter(asked=len(asked)), []
    for text in shown:
        alike = recorded[_letters(text)]
        answers = tags(text) or (alike.popleft() if alike else [])
        if not answers or not set(answers) <= set(asked) - set(answered):
            counts["duplicates"] += 1  # or a message that answers nothing here
            continue
        counts["turns"] += 1
        counts["by the model"] += bool(tags(text))
        counts["merged"] += len(answers) - 1
        answered += answers
    places = [asked.index(each) for each in answered]
    counts["out of order"] = sum(place < max(places[: at + 1]) for at, place in enumerate(places))
    counts["answered"] = len(set(answered))
    counts["lost"] = len(asked) - len(set(answered))
    return counts


def _letters(text: str) -> str:
    """What is left whatever a platform's markup does."""
    return re.sub("[^A-Za-z0-9]", "", text)
