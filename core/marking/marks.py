"""The mark for one line."""

from dataclasses import dataclass
from enum import StrEnum

from core.goals.goal import Bearing, Needs
from core.marking.finding import Finding
from core.maths.literals import dimension, same, unit_of
from core.maths.tracing import Trace
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import Line, Role

NEAR = 5e-3


class Remark(StrEnum):
    """Why a line got no further than it did. Each has a sentence under `remark.`."""

    GUESS = "guess"
    RESTATES = "restates"
    STRAY = "stray"  # it holds a number from nowhere
    CHOICE = "choice"
    LUCKY = "lucky"  # it lands on the answer, and would not with other givens
    SLIP = "slip"  # it is false in itself, or by the student's own earlier line
    BREAKS = "breaks"  # it does not follow from the problem
    CARRIES = "carries"  # it goes on from a line that does not
    MISSES = "misses"  # it is offered as the answer, or as a result of the plan, and is not
    DISAGREES = "disagrees"  # with a draft, which may itself be wrong
    UNCONFIRMED = "unconfirmed"  # there is nothing to hold it against


@dataclass(frozen=True, slots=True)
class Marked:
    line: Line
    found: Finding
    mark: Mark
    remark: Remark | None = None
    reached: frozenset[int] = frozenset()  # which of the goal's targets

    @property
    def is_mention(self) -> bool:
        return self.found.is_given and self.mark is Mark.RIGHT


@dataclass(frozen=True, slots=True)
class Claim:
    """What a message puts forward as the answer."""

    value: str
    lines: tuple[Marked, ...]
    is_sure: bool = True  # if not, the tutor asks whether it is the final answer


BY_STEP = {
    Bearing.FOLLOWS: (Mark.RIGHT, None),
    Bearing.HOLDS: (Mark.RIGHT, None),
    Bearing.ASIDE: (Mark.ADDS_UP, None),
    Bearing.CARRIES: (Mark.ADDS_UP, Remark.CARRIES),
    Bearing.RESTATES: (Mark.ADDS_UP, Remark.RESTATES),
    Bearing.DRESSED: (Mark.UNREAD, Remark.STRAY),
    Bearing.BREAKS: (Mark.WRONG, Remark.BREAKS),
}


def mark(line: Line, found: Finding, plan: Plan, *, may_be_final: bool) -> Marked:
    """Only firm traces are held against the answer, so a right and a wrong guess fare alike."""
    sound = [trace for trace in found.firm if _varies_like_the_key(trace, found, plan)]
    reached = frozenset[int]().union(*(_reached(trace, found, plan) for trace in sound))
    mark, remark = _rule(line, found, plan, bool(reached), may_be_final)
    if remark in (Remark.BREAKS, Remark.MISSES) and not plan.is_trusted:
        mark, remark = Mark.ADDS_UP, Remark.DISAGREES if plan.problem.answer else Remark.UNCONFIRMED
    return Marked(line, found, mark, remark, reached)


def _rule(
    line: Line, found: Finding, plan: Plan, is_sound: bool, may_be_final: bool
) -> tuple[Mark, Remark | None]:
    goal = plan.goal
    is_final = (
        line.is_called_final and goal.takes_any_value and goal.parts == 1 and not found.is_bare
    )
    if found.step in BY_STEP:
        return BY_STEP[found.step]
    if found.is_false:
        return Mark.WRONG, Remark.SLIP
    if is_sound:
        return Mark.RIGHT, None
    if found.is_stray and plan.goal.targets and not found.ledger.is_open:
        return Mark.ADDS_UP if found.work else Mark.UNREAD, Remark.STRAY
    if any(_reached(trace, found, plan) for trace in (found.traces if is_final else found.firm)):
        return Mark.ADDS_UP, Remark.LUCKY if found.firm else Remark.STRAY
    if is_final and found.traces and goal.needs is Needs.A_SETUP:
        return Mark.WRONG, Remark.MISSES
    if found.is_true or found.is_given or _is_on_the_way(found, plan):
        return Mark.RIGHT, None
    if may_be_final and found.firm and _is_offered(line, found, plan):
        return Mark.WRONG, Remark.MISSES
    if found.results and not plan.problem.answer and uses_every_given(found, plan):
        return Mark.ADDS_UP, Remark.UNCONFIRMED
    is_checked = found.work or not found.is_stray
    return Mark.ADDS_UP if is_checked else Mark.UNREAD, None


def uses_every_given(found: Finding, plan: Plan) -> bool:
    return any(
        plan.needed <= t.leans.keys() and len(t.leans) > (not plan.route) for t in found.firm
    )


def has_answers_name(found: Finding, plan: Plan) -> bool:
    """It goes by the letter that is asked for, or has that kind of unit."""
    asked = plan.goal.unknowns if plan.problem.is_drafted else {plan.asked, *plan.goal.unknowns}
    return bool(found.letter and found.letter in asked) or any(
        unit_of(result) and unit_of(target) and dimension(result) == dimension(target)
        for result in found.results
        for target in plan.goal.targets
    )


def _reached(trace: Trace, found: Finding, plan: Plan) -> frozenset[int]:
    units = {unit_of(result) for result in found.results} or {()}
    return frozenset[int]().union(*(plan.reached(trace.value, unit) for unit in units))


def _varies_like_the_key(trace: Trace, found: Finding, plan: Plan) -> bool:
    """2 + 2 gives the area of a 2 m square, but not once its sides are changed."""
    if plan.goal.unknowns and plan.task and not plan.task.is_set_up:  # no number in one is idle
        return bool(plan.task.within) or plan.needed <= trace.leans.keys()
    if not (route := plan.route):
        return True
    if 2 * len(trace.leans.keys() & route.leans.keys()) < len(route.leans) and trace.leaps:
        return False
    # A draft may go another way, so it is held only against a lone fraction, or a guess dressed up.
    is_dressed = trace.leaps and any(same(trace.value, guess) for guess in found.ledger.guesses)
    if plan.problem.is_drafted and not (is_dressed or found.work in found.results):
        return not trace.leans.keys().isdisjoint(route.leans)
    return not trace.leans.keys() <= route.leans.keys() or trace.varies_like(route)


def _is_on_the_way(found: Finding, plan: Plan) -> bool:
    values = [trace.value for trace in found.traces if not trace.strays]
    return any(same(value, part.value, NEAR) for value in values for part in plan.parts)


def _is_offered(line: Line, found: Finding, plan: Plan) -> bool:
    """As the answer, or as one of the teacher's results. With no formula it could be any step."""
    if not plan.route or plan.goal.parts > 1:
        return False
    is_named = has_answers_name(found, plan) and uses_every_given(found, plan)
    meant = [f for f in plan.facts if f.name in (found.letter, line.about) and f.name != plan.asked]
    contradicts = any(t.leans.keys() == f.trace.leans.keys() for f in meant for t in found.firm)
    return line.role is Role.ANSWER or is_named or (contradicts and not plan.problem.is_drafted)
