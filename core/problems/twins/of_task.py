"""Twins of a question that is only maths. Each is read and solved as any question is."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice
from math import gcd
from random import Random
from typing import Any

from mpmath import mp

from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.literals import same, size
from core.maths.parse import parse
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.shapes import common_factor, is_power, outline
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.maths.solving.table import FINISHES
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import joined, number
from core.maths.tree import (
    ZERO,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    calls,
    equated,
    every,
    rewrite,
    substituted,
)
from core.problem import Problem
from core.problems.plan import Plan
from core.problems.twins.choosing import (
    MAX_GROWTH,
    MOST_PLACES,
    Changes,
    another,
    as_fraction,
    choices,
    untidiness,
)
from core.problems.twins.numerals import Numeral, numerals_of, rewritten
from core.reading.questions import read_task

MOST_SOLVED = 60
NEWTON_STEPS = 6
NUDGE = Fraction(1, 1024)
CLOSE = 1e-9
# Slots of a task whose numbers are facts of nature, or say how to write the answer.
FIXED_SLOTS = (*FINISHES, "masses", "formula", "reaction", "order")

Point = dict[str, Fraction]


def task_twins(plan: Plan, random: Random) -> Iterator[Problem | None]:
    problem, task = plan.problem, plan.task
    assert task is not None
    answer = solve(task)
    gaps, roots = _roots(task, answer)
    # Numbers that are fitted to tidy roots must be free to fall in any order.
    peers = None if roots else {each.value for each in numerals_of(problem.text)}
    drawn = choices(_varying(problem, task), peers, random, partial(_fitted, gaps, roots, random))
    for changes in islice(filter(partial(_stays_whole, task), drawn), MOST_SOLVED):
        text, as_task = rewritten(problem.text, changes), rewritten(problem.task, changes)
        twin = None
        with suppress(MathsError):
            other = read_task(as_task or text)
            if other and _is_alike(other, task) and _is_as_good(found := solve(other), answer):
                twin = replace(problem, text=text, task=as_task, answer=answer_text(other, found))
        yield twin


def _varying(problem: Problem, task: Task) -> list[Numeral]:
    """A 1 changes only if nothing else can."""
    if task.within and calls(TRIGONOMETRIC, task.subject):  # too few angles are tidy
        return []
    stated = numerals_of(problem.text)
    in_text = Counter(each.value for each in stated)
    in_task = Counter(each.value for each in numerals_of(problem.task or problem.text))
    slots = (text for _, each in task.sentences for name, text in each if name in FIXED_SLOTS)
    fixed = {each.value for text in slots for each in numerals_of(text)}
    # With other bases, 4^x and 2^x would be no powers of each other.
    powers = (p for p in every(Operation, task.subject) if is_power(p) and free_symbols(p.right))
    fixed |= {base.value for power in powers for base in every(Number, power.left)}
    free = [n for n in stated if n.value not in fixed and in_text[n.value] == in_task[n.value]]
    at_limit = {each.value for each in stated if not each.can_vary}
    return [n for n in free if n.value not in at_limit] or [n for n in free if n.value == 1]


def _stays_whole(task: Task, changes: Changes) -> bool:
    """A quick look at a plain sum, before the slow reading of it."""
    if task.unknowns or task.is_set_up or (old := size(task.subject)) is None or untidiness(old):
        return True
    return not untidiness(size(_with(task.subject, changes)) or 0)


def _is_alike(new: Task, old: Task) -> bool:
    def sketch(task: Task) -> Hashable:
        results = (parse(each.partition("=")[2], task.unknowns) for each in task.milestones)
        wholes = [untidiness(size(each) or 0) == 0 for each in results]
        statement = [key for key, _ in task.sentences]
        sums = (joined("+", each.terms) for each in every(Relation, task.subject))
        written = (_shape(task.subject), *(common_factor(each) > 1 for each in sums))
        return task.kind, *statement, *wholes, task.is_set_up or written

    return sketch(new) == sketch(old)


def _is_as_good(new: Node, old: Node) -> bool:
    largest = [max((n.value for n in every(Number, each)), default=0) for each in (new, old)]
    is_small = largest[0] <= MAX_GROWTH * max(largest[1], 1)
    return is_small and _shape(new) == _shape(old) and outline(new) != outline(old)


def _shape(node: Node) -> Hashable:
    """Its signs, powers and brackets, how tidy each number is, and which fractions cancel."""

    def blurred(part: Node) -> Node | None:
        match part:
            case Operation("/", Number(above), Number(below)):
                return Symbol(f"fraction {gcd(int(above), int(below)) > 1}")
            case Operation("^", base, Number() as power) if free_symbols(base):
                return Operation("^", rewrite(base, blurred), power)
            case Number(value) if value:
                return Symbol(f"number {value % 1 > 0} {untidiness(float(value)) > MOST_PLACES}")
        return None

    return outline(rewrite(node, blurred))


def _roots(task: Task, answer: Node) -> tuple[list[Node], list[Point]]:
    """What must come to nought, and where. Nothing, unless the roots are plain numbers."""
    subject = task.subject
    if task.kind is Kind.FACTOR and len(task.unknowns) == 1:
        with suppress(MathsError):
            answer = solve(Task(Kind.SOLVE, subject := equated(subject, ZERO), task.unknowns))
    elif task.kind is not Kind.SOLVE or task.is_set_up or task.form:
        return [], []
    if any(len(each.terms) > 2 for each in every(Relation, subject)):
        return [], []
    gaps: list[Node] = [Operation("-", *each.terms) for each in every(Relation, subject)]
    roots = [
        (min(letters), as_fraction(value))
        for each in every(Relation, answer)
        if len(letters := free_symbols(each)) == 1
        for term in each.terms
        if (value := size(term)) and same(value, float(as_fraction(value)))
    ]
    if len(task.unknowns) > 1:
        return gaps, [dict(roots)]
    return gaps, [{x: root} for x, root in {abs(root): (x, root) for x, root in roots}.values()]


def _fitted(
    gaps: Sequence[Node], roots: Sequence[Point], random: Random, changes: Changes
) -> Changes:
    """Choose the roots first, and then the equation's largest numbers so that it has them."""
    points = [{x: number(_moved(root, random)) for x, root in each.items()} for each in roots]
    inside = {each.value for gap in gaps for each in every(Number, gap)}
    # In x² - x - 6 only one number is free, so one root is chosen and the other follows.
    points = points[: len(inside & changes.keys()) // max(len(gaps), 1)]
    if not (count := len(gaps) * len(points)):
        return changes
    free = sorted(inside & changes.keys())[-count:]

    if any(root.denominator > 1 for each in roots for root in each.values()):
        changes = {old: old for old in changes}  # 3/2 is a root only while 2 divides the first

    def misses(trial: Changes) -> Any:
        filled = [_with(gap, changes | trial) for gap in gaps]
        sizes = [size(substituted(gap, at)) for gap in filled for at in points]
        return mp.matrix([mp.nan if each is None else each for each in sizes])

    fit = {old: changes[old] for old in free}
    for _ in range(NEWTON_STEPS):
        if mp.norm(base := misses(fit)) < CLOSE:
            return changes | fit
        slopes = [list(misses(fit | {old: fit[old] + NUDGE}) - base) for old in free]
        if not all(mp.isfinite(each) for row in slopes for each in row):  # outside a domain
            return {}
        try:
            moves = mp.lu_solve(mp.matrix(slopes).T / float(NUDGE), base)
        except (ZeroDivisionError, TypeError):  # these numbers do not settle the roots
            return changes
        fit = {old: as_fraction(float(fit[old]) - float(moves[i])) for i, old in enumerate(free)}
    return {}


def _moved(root: Fraction, random: Random) -> Fraction:
    above = another(Fraction(abs(root.numerator)), random)
    return above / root.denominator * (1 if root > 0 else -1)


def _with(node: Node, changes: Changes) -> Node:
    def changed(part: Node) -> Node | None:
        if isinstance(part, Operation) and is_power(part) and not free_symbols(part.right):
            return replace(part, left=rewrite(part.left, changed))
        return Number(changes.get(part.value, part.value)) if isinstance(part, Number) else None

    return rewrite(node, changed)
