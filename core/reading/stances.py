"""What the words round some maths say of it. The chat, `check` and `steps` all ask here."""

from collections.abc import Sequence

from core.phrases import phrase, says
from core.reading.intents import CLAUSE_END
from core.reading.prose import Fragment


def words_around(fragments: Sequence[Fragment], index: int, rows: list[str]) -> tuple[str, str]:
    """With the rows of plain prose above it, and below it if it is the last."""
    fragment = fragments[index]
    above = rows[fragments[index - 1].line if index else 0 : fragment.line - 1]
    below = rows[fragment.line :] if fragment is fragments[-1] else []
    return " ".join([*above, fragment.before]), " ".join([fragment.after, *below])


def is_ruled_out(fragment: Fragment, before: str) -> bool:
    """As in "not 5" and "x = -2, which is extraneous". In "4, not 5" the 4 stands."""
    after = fragment.after
    is_denied = says("working.denies", after) and not says("cue.no-denial", after)
    return _rules_out(before) or (is_denied and (fragment.ends_line or not _rules_out(after)))


def _rules_out(before: str) -> bool:
    is_parted = before.rstrip().endswith(tuple(",;.)。"))
    return not is_parted and (says("working.rules-out", before) or says("cue.aside", before))


def is_called_final(before: str, after: str) -> bool:
    """As in "the answer is 5" and "5 is my answer", but not "the answer is more than 5"."""
    clause = CLAUSE_END.split(before)[-1]
    lead = phrase("cue.final").search(clause)
    words = phrase("answer.aside").sub("", lead[0]) if lead else ""
    is_led = lead and not (says("answer.hedges", words) or says("answer.about", words))
    is_final = is_led or says("cue.closing", after)
    return bool(is_final) and not says("cue.unfinished", f"{clause} {after}")
