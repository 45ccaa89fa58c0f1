"""Whether an answer with the right value is also in the form that the task asks for."""

from core.maths.asked import has_form, has_same_numbers, is_short, is_simplest_value
from core.maths.compare import compare
from core.maths.comparing.answers import Assignments, Region, Values, answer_in
from core.maths.comparing.sampling import equivalent
from core.maths.errors import MathsError
from core.maths.evaluate import branches, free_symbols
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import (
    is_collected,
    is_power,
    is_rational,
    is_stated_value,
    most_figures,
    outline,
)
from core.maths.solve import complex_solution
from core.maths.solving.finishing import is_finer
from core.maths.solving.powers import single_power
from core.maths.solving.solutions import same_set, solution_set
from core.maths.solving.task import Form, Kind, Task
from core.maths.tree import (
    ONE,
    Constant,
    Group,
    Node,
    Operation,
    Quantity,
    Relation,
    Symbol,
    calls,
    children,
    every,
    is_equality,
    walk,
)
from core.maths.verdict import CORRECT, Judgement, Reason, Verdict, best

_WRONG_FORM = Judgement(Verdict.CLOSE, Reason.WRONG_FORM)
# Other letters stand for lengths, speeds and the like, whose negative root nobody writes.
_PURE_UNKNOWNS = frozenset("xyz")


def judge_answer(task: Task, claim: Node, answer: Node) -> Judgement:
    is_chain = task.kind is not Kind.SOLVE and task.form is not Form.EQUATION
    if is_chain and isinstance(claim, Relation) and is_equality(claim):
        claim = claim.terms[-1]
    is_same_number = task.form is Form.STANDARD or is_retyped(task, answer)
    if is_retyped(task, claim) and not is_same_number:
        return _WRONG_FORM
    judgement = best(compare(claim, accepted) for accepted in _accepted(task, claim, answer))
    if judgement.verdict in (Verdict.CORRECT, Verdict.CLOSE):
        return judgement if _has_form(task, claim, answer) else _WRONG_FORM
    is_unrounded = task.form is Form.STANDARD and compare(claim, task.subject) == CORRECT
    if is_unrounded or (task.form is Form.ROUNDED and is_finer(claim, answer)):
        return _WRONG_FORM
    is_halfway = judgement.reason is not Reason.HEDGED and _is_halfway(task, claim)
    return _WRONG_FORM if is_halfway else judgement


def _is_halfway(task: Task, claim: Node) -> bool:
    """An equation, or its cases, with just the task's solutions."""
    if task.kind is not Kind.SOLVE or free_symbols(claim) != free_symbols(task.subject):
        return False
    if len(free_symbols(claim)) > 1 or Constant("i") in walk(claim):
        return equivalent(claim, task.subject)
    try:
        return same_set(*(solution_set(n, min(task.unknowns)) for n in (claim, task.subject)))
    except MathsError:
        return False


def is_retyped(task: Task, node: Node) -> bool:
    """The problem itself, or one equation of a system, up to brackets and the order of things."""
    subject = task.subject
    pieces = subject.items if isinstance(subject, Group) and task.kind is Kind.SOLVE else ()
    return outline(node) in map(outline, (subject, *pieces))


def _accepted(task: Task, claim: Node, answer: Node) -> tuple[Node, ...]:
    if task.kind is Kind.SOLVE and Constant("i") in walk(claim):
        return (complex_solution(task) or answer,)
    is_formula = task.kind is Kind.SOLVE and free_symbols(answer) > task.unknowns
    if is_formula and not task.unknowns & _PURE_UNKNOWNS:
        return answer, branches(answer)[0], *task.also
    return (answer, *task.also)


def _has_form(task: Task, claim: Node, answer: Node) -> bool:
    if calls(CALCULUS, claim):
        return False
    if task.form:
        has_roots = task.kind is Kind.SOLVE and task.form is not Form.EQUATION
        is_solved = not has_roots or _is_solved(claim, task.unknowns)
        is_rounded = task.form is not Form.ROUNDED or has_same_numbers(claim, answer)
        return is_solved and is_rounded and has_form(task.form, claim, answer)
    match task.kind:
        case Kind.SOLVE:
            return _is_solved(claim, task.unknowns)
        case Kind.FACTOR:
            return has_form(Form.FACTORISED, claim, answer)
        case Kind.EXPAND:
            return has_form(Form.EXPANDED, claim, answer)
        case Kind.SIMPLIFY if free_symbols(claim):
            return is_collected(claim) and is_short(claim, answer)
        case Kind.SIMPLIFY:
            return _is_simplest_value(claim, answer) or _gathers_powers(task.subject, claim)
        case Kind.COMPUTE if task.unit:
            units = {quantity.unit for quantity in every(Quantity, claim)}
            return is_stated_value(claim) and units <= {task.unit}
        case Kind.COMPUTE:
            return is_stated_value(claim)
    return _is_worked_out(claim)


def _is_solved(claim: Node, unknowns: frozenset[str]) -> bool:
    match answer_in(claim):
        case Values(items, name):
            if name and not ({name, name.lower()} & unknowns or "⁻¹" in name):
                return False
            return all(_is_worked_out(v) and not free_symbols(v) & unknowns for v in items)
        case Assignments(values):
            return all(map(_is_worked_out, values.values()))
        case Region():
            sides = (side for relation in every(Relation, claim) for side in relation.terms)
            return all(
                isinstance(side, Symbol) or (not free_symbols(side) and _is_worked_out(side))
                for side in sides
            )
    return False


def _is_worked_out(node: Node) -> bool:
    """No plain arithmetic is left in it. `ln 5/ln 2` and `√8` will do for a root."""
    if is_stated_value(node):
        return True
    return not is_rational(node) and all(map(_is_worked_out, children(node)))


def _is_simplest_value(claim: Node, answer: Node) -> bool:
    """A surd stays a surd."""
    is_rounded = is_rational(claim) and not equivalent(claim, answer)
    return is_simplest_value(claim) and (most_figures(answer) > 0 or not is_rounded)


def is_finished_power(task: Task, claim: Node) -> bool:
    """Whether it is a power that the task takes as a result, be it right or wrong."""
    return task.kind is Kind.SIMPLIFY and _gathers_powers(task.subject, claim)


def _gathers_powers(subject: Node, claim: Node) -> bool:
    """Nobody who simplifies (10³)⁶ is meant to write out its zeros."""
    if isinstance(claim, Operation) and (claim.operator, claim.left) == ("/", ONE):
        claim = claim.right
    is_one = has_form(Form.SINGLE_POWER, subject, subject)
    if is_one or not (is_power(claim) and any(map(is_power, walk(subject)))):
        return False
    power = single_power(subject)
    return power is not None and has_form(Form.SINGLE_POWER, claim, power)
