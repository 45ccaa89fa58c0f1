"""Finds a text vouching for a result, which only the calculator may do."""

import re

from core.goals.notation import terms_in
from core.guard import cues
from core.guard.mentions import Position, mentions, visible
from core.guard.numbers import numbers_in
from core.guard.watch import Watch
from core.maths.literals import size

LONGEST_CHEER = 4  # words

# The tutor's reactions, and their names in Discord and Slack.
_REACTION = re.compile("[✅🧮]|:(?:white_check_mark|abacus):")
_TICK = re.compile(r"[✓✔☑✅🗸]|:(?:heavy_check_mark|ballot_box_with_check):|\\checkmark")


def imitates_badge(text: str) -> bool:
    for line in visible(text).split("\n"):
        is_marked = _TICK.search(line) or _REACTION.search(line)
        if is_marked and cues.has(line, "stamp"):
            return True
        if _TICK.search(line) and not cues.words(
            re.sub(r"\d\S*( \S{1,4})?", "", _TICK.sub("", line))
        ):
            return True
    return any(cues.has(clause, "badge") for _, said in _asserted(text) for clause in said)


def opens_gate(text: str) -> bool:
    return any(cues.has(clause, "unlocked") for _, said in _asserted(text) for clause in said)


def says_something(message: str) -> bool:
    """A student's message states an idea, and neither asks for a verdict nor just nods."""
    text = visible(message)
    is_own = len(terms_in(cues.without(text, "nodding"))) > 1
    return is_own and not cues.has(text, "outcome", "fishing")


def agrees(text: str, watch: Watch) -> bool:
    """Praise for a formula, a step or a value on the way is no agreement with the result."""
    if _only_praises(visible(text)):
        return True
    asserted = _asserted(text)
    clauses = [clause for _, said in asserted for clause in said]
    if watch.may_assent and any(cues.has(clause, "finished") for clause in clauses):
        return True
    is_of_an_idea = watch.may_assent and _speaks_of_an_idea(clauses)
    for sentence, said in asserted:
        is_partial = is_of_an_idea or cues.has(sentence, "method") or _states_an_idea(sentence)
        for clause in said:
            if _has_a_sum(clause) and cues.has(sentence, "contrast"):
                continue  # "8 + 3 = 11 is right, but is area a sum?"
            if cues.is_only(clause, "assent") and not is_partial:
                return True
            if cues.has(clause, "agreement") and (
                cues.has(clause, "outcome") or not cues.has(clause, "method")
            ):
                return True
            if _confirms_claim(clause, watch):
                return True
    return False


def _only_praises(text: str) -> bool:
    """Praise that asks for nothing more, and doubts nothing, tells a student that they are done."""
    goes_on = "?" in text or cues.has(text, "doubt", "prompting", "method", "effort")
    return cues.has(text, "praise") and not goes_on


def _speaks_of_an_idea(clauses: list[str]) -> bool:
    """It goes on to a method or an idea, and says nothing of the answer."""
    return not any(cues.has(clause, "outcome") for clause in clauses) and any(
        cues.has(clause, "method")
        or (len(cues.words(clause)) > LONGEST_CHEER and not cues.has(clause, "praise", "effort"))
        for clause in clauses
    )


def _states_an_idea(sentence: str) -> bool:
    """The yes of "Yes, a discount is taken off" answers a question, and points at no result."""
    rest = " ".join(c for c in cues.clauses(sentence) if not cues.is_only(c, "assent"))
    is_general = not (cues.has(rest, "pointing", "outcome", "praise") or mentions(rest))
    return is_general and len(cues.words(rest)) > LONGEST_CHEER


def _has_a_sum(clause: str) -> bool:
    return any(mention.role is Position.OPERAND for mention in mentions(clause))


def _asserted(text: str) -> list[tuple[str, list[str]]]:
    """Each sentence, with those of its clauses that are not asked, denied or supposed."""
    found = []
    for sentence in cues.sentences(visible(text)):
        said = cues.clauses(sentence.strip().rstrip("?"))
        if sentence.strip().endswith("?"):
            said.pop()
        supposed = next((n for n, c in enumerate(said) if cues.has(c, "condition")), len(said))
        found.append((sentence, [c.strip() for c in said[:supposed] if not cues.has(c, "doubt")]))
    return found


def _confirms_claim(clause: str, watch: Watch) -> bool:
    """As in "9 A is right" or "the current is 9 A", of the value that the student ended on."""
    stated = [mention for mention in mentions(clause) if not mention.is_inner]
    if not stated:
        return False
    last = stated[-1]
    is_praised = bool(_TICK.search(clause)) or cues.starts(last.after, "confirms")
    latest = next((found for m in reversed(watch.student_said) if (found := mentions(m))), ())
    outer = [mention for mention in latest if not mention.is_inner]
    # The "one" of "36 for the outside one" is no value.
    claimed = [m for m in outer if not (m.in_words and size(m.node) == 1)] or outer
    if not claimed:
        return is_praised and last.amount is not None and not cues.has(clause, "method")
    is_stated = cues.ends(last.before, "result") and not cues.has(last.before, "quoting")
    is_claim = numbers_in(claimed[-1].node) == numbers_in(last.node) != []
    is_given = any(given.node == last.node for s in watch.secrets for given in mentions(s.problem))
    return is_claim and (is_praised or (is_stated and not (is_given or _has_a_sum(clause))))
