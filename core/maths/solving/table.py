"""Every task that code can solve. The rules reader and a model's drafts both use this table.

A row's wordings are under `ask.` in `words/*/tasks.toml`, and its statement under `statement.`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from core.catalogue import DEFAULT_LANGUAGE, catalogue
from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import free_symbols
from core.maths.shapes import is_numeral, is_power
from core.maths.solve import solve
from core.maths.solving.finishing import finished
from core.maths.solving.powers import single_power
from core.maths.solving.slots import SLOTS, require
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics import (
    calculus,
    chance,
    coordinates,
    equations,
    expressions,
    functions,
    numbers,
    sequences,
    substances,
)
from core.maths.tree import ONE, Call, Node, Operation, Relation, children, is_literal, rewrite

BARE = "bare"  # the maths comes with no instruction
# Any question may say how its answer is to be written.
FINISHES = ("form", "places", "figures", "nearest")
_SEQUENCE = "numbers? start? difference? multiplier? progression?"


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    asks: str  # the instructions that call for it
    slots: str  # what it is given, in the order that `build` takes them; ? marks the optional
    build: Callable[..., Task]

    @property
    def required(self) -> list[str]:
        return [slot for slot in self.slots.split() if not slot.endswith("?")]

    @property
    def accepted(self) -> list[str]:
        return [*(slot.rstrip("?") for slot in self.slots.split()), *FINISHES]


def _of_sequence(build: Callable[..., Task]) -> Callable[..., Task]:
    count = len(_SEQUENCE.split())
    return lambda *given: build(sequences.progression(*given[:count]), *given[count:])


def _statistic(name: str) -> Row:
    return Row(name, name, "numbers", partial(numbers.statistic, name))


# fmt: off
# Where several rows fit a question, the first is meant.
ROWS = (
    Row("calculus", f"{BARE} compute simplify solve differentiate integrate limit", "calculus", calculus.in_symbols),
    Row("derivative-named", f"{BARE} compute", "prime function", calculus.derivative_named),
    Row("gradient-at", "slope differentiate", "values prime? function", calculus.gradient_at),
    Row("derivative-at", "compute", "values prime function", calculus.gradient_at),
    Row("differentiate", "differentiate", "prime? function variable? order?", calculus.differentiate),
    Row("integrate", "integrate", "function variable? low? high?", calculus.integrate),
    Row("limit", "limit", "function letter target", calculus.limit),
    Row("tangent", "tangent", "values function", calculus.tangent),
    Row("stationary-points", "stationary-points", "function", calculus.stationary_points),

    Row("convert", f"{BARE} compute", "quantity unit", numbers.convert),
    Row("compute", f"{BARE} compute solve", "calculation", numbers.compute),
    Row("sum", "add", "operands", partial(numbers.combine, "+")),
    Row("product", "multiply", "operands", partial(numbers.combine, "*")),
    Row("difference", "subtract", "first second", partial(numbers.combine_two, "-")),
    Row("quotient", "divide", "first second", partial(numbers.combine_two, "/")),
    Row("logarithm", "logarithm", "first amount", numbers.logarithm),
    Row("increase", "increase", "amount rate", partial(numbers.change_by_percent, "+")),
    Row("decrease", "decrease", "amount rate", partial(numbers.change_by_percent, "-")),
    Row("as-percent", "as-percent", "first second", numbers.as_percent),
    Row("percent-change", "percent-change", "low high", partial(numbers.percent_change, 0)),
    Row("percent-increase", "percent-increase", "low high", partial(numbers.percent_change, 1)),
    Row("percent-decrease", "percent-decrease", "low high", partial(numbers.percent_change, -1)),
    Row("whole", "whole", "first rate", numbers.whole_of),
    Row("share", "share", "amount ratio", numbers.share),
    Row("ratio", "simplify", "ratio", numbers.simplify_ratio),
    *map(_statistic, numbers.STATISTICS),
    Row("range", "range", "numbers", numbers.spread),

    Row("inverse", "inverse", "inverse? function", functions.inverse),
    Row("inverse-named", f"{BARE} compute", "inverse function", functions.inverse),
    Row("apply", f"{BARE} compute simplify", "definitions application", functions.apply),
    Row("domain", "domain", "function", functions.domain),
    Row("vertex", "vertex", "function", functions.vertex),

    Row("solve", f"{BARE} compute solve roots", "statement letter? condition? low? high? positive? unit?", equations.one_unknown),
    Row("roots", "roots", "function", equations.roots_of),
    Row("rearrange", "solve", "equation letter", equations.rearrange),
    Row("system", f"{BARE} compute solve", "equations letters?", equations.system),
    Row("one-of-system", "compute", "equations letter", equations.one_of_system),
    Row("with-values", "compute solve", "values equation letters?", equations.with_values),
    Row("evaluate", "compute simplify solve", "values expression", expressions.evaluate_at),
    Row("after-solving", "compute", "equations expression", equations.after_solving),
    Row("from-roots", "from-roots", "roots", equations.from_roots),
    Row("sum-of-roots", "sum-of-roots", "equation", partial(equations.about_roots, "-b/a")),
    Row("product-of-roots", "product-of-roots", "equation", partial(equations.about_roots, "c/a")),
    Row("discriminant", "discriminant", "equation", partial(equations.about_roots, "b^2 - 4*a*c")),
    Row("discriminant-of", "discriminant", "function", equations.discriminant),

    Row("simplify", "simplify compute", "expression", expressions.simplify),
    Row("work-out", "solve", "expression", expressions.work_out),
    Row("add-up", "add subtract solve", "expression", expressions.add_up),
    Row("divide-out", "divide multiply", "expression", expressions.divide_out),
    Row("multiply-out", "multiply", "expression", expressions.multiply_out),
    Row("square-out", "square", "expression", expressions.square_out),
    Row("expand", "expand", "expression", partial(expressions.rewrite_as, Kind.EXPAND)),
    Row("factor", "factor", "expression", partial(expressions.rewrite_as, Kind.FACTOR)),
    Row("complete-square", "complete-square", "function shape?", expressions.complete_square),
    Row("single-logarithm", "single-logarithm", "expression", expressions.single_logarithm),

    Row("slope", "slope", "points", coordinates.slope),
    Row("slope-of", "slope", "equation", coordinates.slope_of),
    Row("midpoint", "midpoint", "points", coordinates.midpoint),
    Row("distance", "distance", "points", coordinates.distance),
    Row("line-through", "line", "points", coordinates.line_through),
    Row("line", "line", "point slope", coordinates.line),
    Row("parallel", "line parallel", "point equation", coordinates.parallel),
    Row("perpendicular", "line perpendicular", "point equation", coordinates.perpendicular),
    Row("x-intercept", "x-intercept", "equation", partial(coordinates.intercept, "x")),
    Row("y-intercept", "y-intercept", "equation", partial(coordinates.intercept, "y")),

    Row("term", "term", f"{_SEQUENCE} count", _of_sequence(sequences.term)),
    Row("general-term", "general-term", _SEQUENCE, _of_sequence(sequences.general_term)),
    Row("series", "series", f"{_SEQUENCE} count", _of_sequence(sequences.total)),
    Row("infinite-series", "infinite-series", _SEQUENCE, _of_sequence(sequences.total_to_infinity)),

    Row("combinations", "combinations", "count among", partial(chance.choose, "binomial")),
    Row("permutations", "permutations", "count among", partial(chance.choose, "permutations")),
    Row("arrangements", "arrangements", "count", chance.arrange),
    Row("anagrams", "anagrams", "word", chance.arrange_letters),
    Row("distributed", f"{BARE} compute", "distribution event", chance.distributed),
    Row("binomial", "binomial", "values event", chance.binomial),
    Row("normal", "normal", "mean deviation event", chance.normal),
    Row("standard-normal", "compute normal", "event", chance.standard_normal),

    Row("molar-mass", "molar-mass", "masses? formula", substances.molar_mass),
    Row("balance", "balance", "reaction", substances.balance),
    Row("ph", "ph", "solution formula?", partial(substances.acidity, True)),
    Row("poh", "poh", "solution formula?", partial(substances.acidity, False)),
)
# fmt: on

Givens = Mapping[str, str | Sequence[str]]


def make_task(name: str, givens: Givens) -> Task:
    """The task of a row, from the text of its slots. Raises MathsError unless it can be solved."""
    row = next((row for row in ROWS if row.name == name), None)
    require(row and set(row.required) <= givens.keys() <= set(row.accepted))
    assert row
    texts = {slot: [text] if isinstance(text, str) else list(text) for slot, text in givens.items()}
    values = {slot: _read(slot, each) for slot, each in texts.items()}
    task = row.build(*(values.get(slot) for slot in row.accepted[: -len(FINISHES)]))
    answer = solve(task)
    if task.kind in (Kind.SIMPLIFY, Kind.EXPAND) and not task.form:
        require(equivalent(answer, task.subject, positive=bool(task.answer)))
    task = finished(task, answer, *map(values.get, FINISHES))
    needs_work = task.needs_work or bool(task.milestones) or _takes_several_steps(task)
    return replace(task, needs_work=needs_work, sentences=tuple(_sentences(row, texts)))


def describe_tasks() -> str:
    """The table, for a model that is to draft a question as one of its rows."""
    words = catalogue(DEFAULT_LANGUAGE)
    rows = (f"{r.name} ({r.slots}): {words[f'statement.{r.name}'][0]}" for r in ROWS)
    slots = (f"{n}{' (a list)' * s.is_many}, such as {s.example}" for n, s in SLOTS.items())
    anywhere = f"Any task may also have: {', '.join(FINISHES)}."
    return "\n".join(["Tasks, with their slots:", *rows, anywhere, "", "Slots:", *slots])


def _read(name: str, texts: Sequence[str]) -> Any:
    slot = SLOTS[name]
    require(texts and all(texts) and (slot.is_many or len(texts) == 1))
    return [*map(slot.read, texts)] if slot.is_many else slot.read(texts[0])


def _takes_several_steps(task: Task) -> bool:
    """The powers of 2³ × 2⁴ need not be worked out, so to simplify it is one step."""
    subject = task.subject
    if task.kind is Kind.SIMPLIFY and not task.unknowns and single_power(subject):
        subject = rewrite(subject, lambda part: ONE if _is_plain_power(part) else None)
    return _steps(subject) > 1


def _is_plain_power(node: Node) -> bool:
    return is_power(node) and all(map(is_literal, children(node)))


def _steps(node: Node) -> int:
    """Its operations. Writing a fraction is none, and an unknown on both sides is one more."""
    if is_numeral(node):
        return 0
    sides = node.terms if isinstance(node, Relation) else ()
    own = isinstance(node, Operation | Call) or sum(bool(free_symbols(s)) for s in sides) > 1
    return own + sum(map(_steps, children(node)))


def _sentences(
    row: Row, texts: Mapping[str, Sequence[str]]
) -> Iterator[tuple[str, tuple[tuple[str, str], ...]]]:
    written = tuple((slot, ", ".join(each)) for slot, each in texts.items())
    yield f"statement.{row.name}", written
    for slot in row.accepted:
        if slot in texts and slot not in row.required:
            is_word = slot in ("form", "progression")
            yield f"statement.with-{slot}" + f"-{texts[slot][0]}" * is_word, written
