"""Which value in a message is offered as the answer."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from core.cues import Cue
from core.judging.findings import Finding
from core.judging.literals import face_value, numbers, same, size, unit_of
from core.judging.reading import Statement
from core.judging.reference import Fit, Reference
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.show import show
from core.maths.tree import Node, Symbol, is_literal
from core.phrases import phrase, says

MAX_UNIT_MESSAGE = 40
SHORTEST_LIST = 3  # two sums or values side by side may well be a step and its result
WORD = re.compile(r"[A-Za-z']+|[^\W\d_]{1,2}")  # two Chinese characters make about a word
CLAUSE_END = re.compile(r"[.,;!?。，；！？]")


def is_claim(finding: Finding, last: Finding | None, reference: Reference, sound: bool) -> bool:
    """`last` is the latest work before it, and `sound` whether the set-up so far is."""
    statement, result = finding.statement, finding.result
    if result is None or (Cue.NOT_A_RESULT.found_in(statement.before) and not finding.work):
        return False
    if finding.fit is Fit.SOUND or Cue.FINAL.found_in(_last_clause(statement.before)):
        return True
    if statement.is_unfinished and (finding.is_work or not sound):
        return False
    if finding.is_answer:
        return True
    if finding.name in reference.givens or finding.name in reference.lines:
        return False
    if finding.is_work:
        return _is_final_sum(finding, reference, sound)
    return _is_offered_value(finding, last, reference, sound)


def is_final(claim: Finding, reference: Reference) -> bool:
    """It is marked as the answer, by its name, its unit or a word."""
    has_unit = claim.result is not None and reference.has_answer_unit(claim.result)
    cue = Cue.FINAL if claim.is_work else Cue.LEADS_TO_RESULT
    return claim.is_answer or has_unit or cue.found_in(claim.statement.before)


def offers_a_choice(statements: Sequence[Statement]) -> bool:
    """As in "24/3 or 3/24?": to pick one would be to do the set-up for them."""
    work = [
        s for s in statements if not all(isinstance(t, Symbol) or is_literal(t) for t in s.terms)
    ]
    listed = Counter(s.line for s in work if len(s.terms) == 1 and not s.before.strip(" ,、;"))
    return max(listed.values(), default=0) >= SHORTEST_LIST or any(
        first.line == second.line
        and Cue.HEDGE.found_in(second.before)
        and len(WORD.findall(second.before)) <= 3
        and not same(face_value(first.terms[-1]), face_value(second.terms[-1]))
        for first, second in pairwise(work)
    )


def is_result_of(value: Node, work: Finding) -> bool:
    """It is what that line says it comes to, or what it really does."""
    mine = (face_value(value), size(value))
    theirs = [face_value(node) for node in (work.result, work.comes_to) if node]
    return any(same(a, b, 5e-3) for a in mine for b in theirs)


def completed_by_unit(
    claim: Node, text: str, statements: Sequence[Statement], reference: Reference
) -> Node | None:
    """After "8", a message such as "oh, amps" makes "8 A". Alone, "m/s" was read as algebra."""
    if any(len(s.terms) > 1 or not free_symbols(s.node) for s in statements):
        return None
    words = re.sub(r"[^\w°%/²³]+$", "", text.strip())
    if unit_of(claim) or not is_literal(claim) or len(words) > MAX_UNIT_MESSAGE:
        return None
    endings = (words[match.start() :] for match in re.finditer(r"(?<![A-Za-z])\S", words))
    # "a" is more often an article than an ampere, so a lone small letter must end the message.
    for candidate in (
        *endings,
        *(word for word in words.split() if not re.fullmatch("[a-z]", word)),
    ):
        try:
            value = parse(f"{show(claim)} {candidate}")
        except MathsError:
            continue
        is_unit = is_literal(value) and unit_of(value) and numbers(value) == numbers(claim)
        if is_unit and (
            (candidate == words and not statements) or reference.has_answer_unit(value)
        ):
            return value
    return None


def _is_final_sum(finding: Finding, reference: Reference, sound: bool) -> bool:
    assert finding.result is not None
    if reference.has_answer_unit(finding.result):
        return True
    if sound or not reference.needs_setup:
        return any(reference.yields(term, finding.result) for term in finding.sums)
    is_step = reference.has_other_unit(finding.result) or (
        finding.comes_to is not None and reference.is_on_the_way(finding.comes_to)
    )
    return not (is_step or reference.task)


def _is_offered_value(
    finding: Finding, last: Finding | None, reference: Reference, sound: bool
) -> bool:
    statement, value = finding.statement, finding.result
    assert value is not None
    before = WORD.findall(_last_clause(statement.before))
    after = WORD.findall(CLAUSE_END.split(statement.after)[0])
    if last and is_result_of(value, last):
        return not reference.has_other_unit(value) or last.fit is Fit.SOUND
    if reference.answer is None and (not reference.quantities or (finding.name and unit_of(value))):
        return False  # with no problem to answer, values are what it gives
    if says("working.operand", statement.before):
        return False
    if not WORD.search(phrase("working.joins").sub("", statement.remarks)):
        return not (reference.answer is None and reference.is_given(face_value(value)))
    if _is_given(value, reference):
        if reference.answer and not sound and _only_offers(statement):
            return True  # "is it 2?" is a guess, though the problem has a 2 in it
        # A root or a median may well be one of the problem's own numbers.
        may_be_given = reference.data or (sound and reference.task)
        is_offered = says("working.gives", statement.before)
        return bool(may_be_given) and is_offered and reference.yields(value)
    if reference.has_answer_unit(value) or Cue.LEADS_TO_RESULT.found_in(statement.before):
        return True
    trails_a_result = last is not None and last.statement.line == statement.line and last.result
    is_brief = len(before) <= 3 and len(after) <= 2
    return (is_brief and not unit_of(value) and not trails_a_result) or not (before or after)


def _only_offers(statement: Statement) -> bool:
    rest = phrase("answer.lead").sub("", phrase("answer.tail").sub("", statement.remarks))
    return not WORD.search(rest)


def _is_given(value: Node, reference: Reference) -> bool:
    if unit_of(value) and reference.has_answer_unit(value):
        return value in reference.quantities
    return all(map(reference.is_given, numbers(value)))


def _last_clause(text: str) -> str:
    return CLAUSE_END.split(text)[-1]
