"""Counting, and binomial and normal probabilities."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.maths.computing.writing import as_node
from core.maths.evaluate import Evaluator, evaluate, free_symbols
from core.maths.parse import parse
from core.maths.show import show
from core.maths.solving.slots import require
from core.maths.solving.solutions import holds
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, joined, named, number, set_up, size
from core.maths.tree import (
    FLIPPED,
    ONE,
    TWO,
    ZERO,
    Call,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    every,
    rewrite,
)

MAX_TERMS = 12


def choose(function: str, count: Number, among: Number) -> Task:
    require(count.value <= among.value)
    return replace(set_up(Kind.COMPUTE, Call(function, (among, count))), needs_work=True)


def arrange(count: Number) -> Task:
    return replace(set_up(Kind.COMPUTE, Call("factorial", (count,))), needs_work=True)


def arrange_letters(word: str) -> Task:
    repeats = [n for n in Counter(word.upper()).values() if n > 1]
    every_order, *alike = (Call("factorial", (number(n),)) for n in (len(word), *repeats))
    subject = Operation("/", every_order, joined("*", alike)) if alike else every_order
    return replace(set_up(Kind.COMPUTE, subject), needs_work=True)


def _event(text: str, name: str = "") -> tuple[str, Relation]:
    node = parse(text[2:-1], frozenset(re.findall("[A-Za-z]", text)))
    require(isinstance(node, Relation) and len(every(Symbol, node)) == 1)
    relation, letter = every(Relation, node)[0], every(Symbol, node)[0]
    require(letter in relation.terms and name.lower() in ("", letter.name.lower()))
    return letter.name, relation


def distributed(distribution: str, event: str) -> Task:
    found = re.fullmatch(r"(.) ?~ ?(\w+)\((.+?), ?(.+)\)", distribution)
    require(found and _event(event, found[1]))
    assert found
    first, second = parse(found[3]), parse(found[4])
    require(not free_symbols(first) | free_symbols(second))
    if found[2] != "N":
        return binomial([("n", first), ("p", second)], event)
    # Books differ on whether the 4 of N(50, 4) is the variance, but N(50, 2²) is plain.
    require(second == ONE or (isinstance(second, Operation) and second.right == TWO))
    return normal(first, second.left if isinstance(second, Operation) else ONE, event)


def binomial(values: Sequence[tuple[str, Node]], event: str) -> Task:
    given, (letter, relation) = dict(values), _event(event)
    require(given.keys() == {"n", "p"})
    trials = size(given["n"])
    require(isinstance(given["n"], Number) and trials % 1 == 0 and 0 < size(given["p"]) < 1)
    require(trials <= MAX_TERMS**2)
    counts = range(int(trials) + 1)
    inside = [k for k in counts if holds(relation, Evaluator({letter: evaluate(number(k))}))]
    outside = [k for k in counts if k not in inside]
    fewer = min(inside, outside, key=len)
    require(0 < len(fewer) <= MAX_TERMS)
    one = "binomial(n, k)*p^k*(1 - p)^(n - k)"
    chances = [fill(one, k=number(k), **given) for k in fewer]
    subject = joined("+", chances) if fewer is inside else joined("-", [ONE, *chances])
    milestones = [f"P({k}) = {show(c)}" for k, c in zip(fewer, chances, strict=True)]
    task = set_up(Kind.COMPUTE, subject, milestones if len(fewer) > 1 or fewer is outside else ())
    return replace(task, needs_work=True)


def standard_normal(event: str) -> Task:
    _event(event, "Z")
    return normal(ZERO, ONE, event)


def normal(mean: Node, deviation: Node, event: str) -> Task:
    letter, relation = _event(event)
    require(size(deviation) > 0)
    at = relation.terms.index(Symbol(letter))
    # Each bound, with its sign as if the letter stood on the left.
    bounds = [(relation.signs[n], relation.terms[n + 1]) for n in range(at, len(relation.signs))]
    bounds += [(FLIPPED.get(relation.signs[n], "="), relation.terms[n]) for n in range(at)]
    scores = {
        "<≤>≥".find(sign) // 2: fill("(b - m)/s", b=bound, m=mean, s=deviation)
        for sign, bound in bounds
    }
    require(len(scores) == len(bounds) and scores.keys() <= {0, 1})
    areas = {side: Call("normcdf", (score,)) for side, score in scores.items()}
    subject = Operation("-", areas.get(0, ONE), areas[1]) if 1 in areas else areas[0]
    require(size(subject) > 0)
    milestones = [each for score in scores.values() for each in named(z=score)]
    milestones += [each for area in areas.values() for each in named(area=area)]
    task = set_up(Kind.COMPUTE, subject, milestones)
    from_table = as_node(evaluate(rewrite(subject, _looked_up)), figures=4)
    return replace(task, answer=as_node(evaluate(subject), figures=9), also=(from_table,))


def _looked_up(part: Node) -> Node | None:
    """As a printed table gives it: z to two places, and the area to four."""
    if isinstance(part, Call) and part.function == "normcdf":
        return fill("round(normcdf(round(z, 2)), 4)", z=part.arguments[0])
    return None
