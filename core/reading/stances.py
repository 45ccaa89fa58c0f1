"""What the words round some maths say of it. The chat, `check` and `steps` all ask here."""

from collections.abc import Sequence

from core.maths.evaluate import free_symbols
from core.maths.shapes import is_numeral
from core.maths.tree import Operation, Relation, last_term
from core.phrases import phrase, says
from core.reading.intents import CLAUSE_END
from core.reading.prose import Fragment
from core.reading.scanning.labels import adds_up


def words_around(fragments: Sequence[Fragment], index: int, rows: list[str]) -> tuple[str, str]:
    """With the rows of plain prose above it, and below it if it is the last."""
    fragment = fragments[index]
    above = rows[fragments[index - 1].line if index else 0 : fragment.line - 1]
    below = rows[fragment.line :] if fragment is fragments[-1] else []
    return " ".join([*above, fragment.before]), " ".join([fragment.after, *below])


def is_idle(fragment: Fragment, before: str = "", after: str = "") -> bool:
    """It is no part of any working: "page 12", "I have 2 questions", "to 3sf"."""
    is_labelled = says("cue.idle-before", before) or says("cue.idle-after", after)
    is_accuracy = phrase("cue.idle-after").fullmatch(fragment.text.lstrip("0123456789"))
    return bool(is_accuracy) or (is_labelled and is_numeral(fragment.node))


def runs_on(fragment: Fragment) -> bool:
    """Only the start of "v = f times the wavelength", or "100/7 is 14 and a bit", can be read."""
    if not isinstance(fragment.node, Relation):
        return False
    if free_symbols(last_term(fragment.node)):
        return bool(phrase("cue.runs-on").match(fragment.after))
    is_division = isinstance(first := fragment.node.terms[0], Operation) and first.operator == "/"
    return is_division and says("working.remainder", fragment.after) and not adds_up(fragment.node)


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
