"""Which method works a question that is only maths."""

from collections.abc import Iterator
from math import gcd

from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.maths.chemistry import Reaction, audit, balanced
from core.maths.evaluate import free_symbols
from core.maths.literals import numbers, size
from core.maths.parse import parse
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import has_decimals, is_stated_value
from core.maths.show import show
from core.maths.solving.task import Form, Kind, Task
from core.maths.tree import Call, Node, Relation, Symbol, calls, replaced, walk
from core.teaching.examples import arithmetic, calculus, expressions
from core.teaching.examples.step import WorkedLine, closing, step, value, with_result
from core.teaching.examples.systems import solving


def doing_the_task(task: Task) -> Iterator[WorkedLine]:
    subject, x = task.subject, min(task.unknowns, default="x")
    if task.is_set_up:
        steps, subject = _milestones(task)
        yield from steps
        if is_stated_value(subject):
            return
        yield step("set-up", subject)
    match task.kind, subject:
        case _ if task.reaction:
            yield from _balancing(task.reaction)
        case Kind.SOLVE, _:
            yield from solving(subject, task.unknowns)
            if task.within and not calls(TRIGONOMETRIC, subject):
                yield closing("allowed")
        case _, Call("diff", (body, Symbol(x))):
            yield from calculus.differentiating(body, x)
        case _, Call("integrate", (body, Symbol(x), *limits)):
            yield from calculus.integrating(body, x, tuple(limits))
        case Kind.FACTOR, _ if task.unknowns:
            yield from expressions.factorising(subject, x)
        case _ if task.form is Form.COMPLETED_SQUARE:
            yield from expressions.completing_the_square(subject, x)
        case _ if task.unit:
            yield from arithmetic.converting(subject, task.unit)
        case _ if not free_symbols(subject):
            yield from arithmetic.calculating(subject)
        case Kind.EXPAND | Kind.SIMPLIFY, _ if not isinstance(subject, Relation):
            yield from expressions.expanding(subject)


def _milestones(task: Task) -> tuple[list[WorkedLine], Node]:
    """The results on the way that its set-up uses, and that set-up with them put in."""
    named = (each.partition(" = ") for each in task.milestones)
    waiting = {name: parse(maths, task.unknowns) for name, _, maths in named}
    steps, subject = [], task.subject
    for name in list(waiting):
        node = waiting.pop(name)
        move, found = _move_for(name, "write" if free_symbols(node) else "find"), size(node)
        if not move or is_stated_value(node):
            continue
        is_used = any(node in walk(later) for later in (subject, *waiting.values()))
        if found is None:
            steps.append(WorkedLine(f"y = {show(node)}" if name == "y" else show(node), move, name))
        elif is_used or abs(found) in numbers(subject):
            result = value(found, as_decimal=has_decimals(node))
            steps.append(WorkedLine(with_result(node, result), move, name))
            subject = replaced(subject, node, result)
            waiting = {later: replaced(each, node, result) for later, each in waiting.items()}
    return steps, subject


def _move_for(name: str, verb: str) -> str:
    """Empty for a letter of the solver's own, which would mean nothing to a student."""
    if f"why.{verb}-{name}" in catalogue(DEFAULT_LANGUAGE):
        return f"{verb}-{name}"
    return "find" if "(" in name else "mass" if name.istitle() else ""


def _balancing(reaction: Reaction) -> Iterator[WorkedLine]:
    """An element at a time, first those that settle their own numbers and are in few formulas."""
    wanted = dict(zip(reaction.species, balanced(reaction).coefficients, strict=True))

    def difficulty(what: str) -> tuple[int, int]:
        counts = [int(n) for species, n in wanted.items() if species.count(what)]
        return gcd(*counts), len(counts)

    while out := [each.what for each in audit(reaction).out]:
        what = min(out, key=difficulty)
        left, right = (
            tuple((wanted[species] if species.count(what) else n, species) for n, species in side)
            for side in (reaction.left, reaction.right)
        )
        yield WorkedLine(str(reaction := Reaction(left, right)), "balance", what)
