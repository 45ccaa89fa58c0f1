"""An answer with several parts. They may come one by one, and are a claim once all are there."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.goals.goal import Bearing, values_in
from core.marking.ledger import Ledger, with_latest
from core.marking.marks import Claim, Marked
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, unit_of
from core.maths.parse import parse
from core.maths.show import show
from core.maths.tree import Group, Node, Relation, Symbol, chain, children
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import Reading


def claim_in_parts(
    stated: Sequence[Marked], reading: Reading, plan: Plan, ledger: Ledger
) -> Claim | None:
    is_final = any(each.line.is_called_final for each in stated)
    is_meant = is_final or reading.is_sure
    for each in reversed(stated):
        is_offered = each.found.step is Bearing.STATES or each.reached or is_meant
        if is_offered and len(plan.goal.parts_in(_results(each))) >= plan.goal.parts:
            return _claim([each], plan)

    labelled = list({each.line.label: each for each in stated if each.line.label}.values())
    is_unworked = not any(each.found.work or each.reached for each in stated)
    if len(labelled) == plan.goal.parts and (ledger.is_open or is_unworked):
        is_sure = is_meant or not ledger.is_open or all(all(_reached(x, plan)) for x in labelled)
        return replace(_claim(labelled, plan), is_sure=is_sure)

    named = [each for each in stated if each.found.step is Bearing.STATES or each.line.is_option]
    if not ledger.is_open:
        offered = stated if is_meant else named
        guesses = [x for x in offered if _is_unworked(x) and x.mark is not Mark.RIGHT]
        return replace(_claim(guesses[-1:], plan), lines=tuple(guesses)) if guesses else None

    def is_put_forward(each: Marked) -> bool:
        is_alone = reading.is_sure and each.found.is_bare and not each.found.letter
        return each in named or each.line.is_called_final or is_alone

    offered = [each for each in stated if is_part(each, plan) or is_put_forward(each)]
    found = [parse(text, plan.goal.unknowns) for text in ledger.found]
    found += [piece for each in offered for piece in pieces(each)]
    distinct = list({_identity(piece, plan): piece for piece in found}.values())
    has_wrong_part = not all(is_part(each, plan) for each in offered)
    if offered and (len(distinct) >= plan.goal.parts or is_final or has_wrong_part):
        return Claim(show(plan.goal.gathered(distinct)), tuple(offered))
    return None


def is_part(each: Marked, plan: Plan) -> bool:
    """It states a value of the answer, and the letter's own if it names one of the answer's."""
    goal = plan.goal
    if not (goal.parts_in(_results(each)) and all(map(goal.has_part, pieces(each)))):
        return False
    named = (part for part in children(goal.answer) if each.found.letter in free_symbols(part))
    own = {goal.targets.index(v) for part in named for v in values_in(part) if v in goal.targets}
    return all(found & own if own else found for found in _reached(each, plan))


def pieces(each: Marked) -> list[Node]:
    results, letter = each.found.results, each.line.label or each.found.letter
    if letter and len(results) == 1 and not isinstance(results[0], Relation | Group):
        return [chain(Symbol(letter), results[0])]
    return list(results)


def with_parts(ledger: Ledger, parts: Iterable[Marked]) -> Ledger:
    found = (show(piece) for each in parts for piece in pieces(each))
    return replace(ledger, found=with_latest(ledger.found, *found))


def _claim(lines: Sequence[Marked], plan: Plan) -> Claim:
    whole = plan.goal.gathered([piece for each in lines for piece in pieces(each)])
    return Claim(show(whole), tuple(lines))


def _is_unworked(each: Marked) -> bool:
    return each.found.is_bare or (each.found.step is Bearing.STATES and not each.reached)


def _identity(piece: Node, plan: Plan) -> object:
    """A value counts once, whatever it is called. But two letters of a system may share one."""
    values, letters = tuple(map(face_value, values_in(piece))), free_symbols(piece)
    is_shared = len({face_value(target) for target in plan.goal.targets}) < plan.goal.parts
    return (values, letters) if is_shared else values


def _reached(each: Marked, plan: Plan) -> list[frozenset[int]]:
    return [plan.reached(face_value(v) or 0, unit_of(v)) for v in values_in(_results(each))]


def _results(each: Marked) -> Node:
    return Group("list", each.found.results)
