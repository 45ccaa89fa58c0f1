"""Whether a reply works a word problem for the student: a sum of it, or a result on the way."""

from collections.abc import Iterator, Sequence

from core.guard import cues
from core.guard.mentions import Mention, fragments, mentions
from core.guard.numbers import decimal, fraction, operands, unit_of
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, same, size
from core.maths.tree import Node, Operation, Relation, terms_of, walk
from core.problems.plan import Plan

# Formulas and conversions bring these, whatever the problem.
CONSTANTS = frozenset({0, 0.5, 1, 2, 10, 60, 100, 180, 360, 1000})
IN_ANY_FORMULA = frozenset({0, 1, 2})
ROUNDING = 0.005


def sets_up(reply: str, plan: Plan, said: Sequence[str]) -> bool:
    problem = plan.problem.text
    givens = {_tidy(trace.value) for trace in plan.numbers} | _values(problem)
    messages = [message.replace(problem, "") for message in said]
    known = givens.union(*map(_values, messages))
    ahead = {_tidy(abs(part.value)) for part in plan.parts}
    ahead = ahead.union(_complements(problem)) - CONSTANTS
    ahead = {value for value in ahead if not any(same(value, n, ROUNDING) for n in known)}
    written = [_numbers(line) for line in _sums(problem)]
    written += (numbers for message in messages for numbers in _their_sums(message))

    printed = {part for m in mentions(problem) for part in walk(m.node) if free_symbols(part)}

    def is_new_sum(line: Node, is_supposed: bool) -> bool:
        # The 3a² of "3a² = 48" is the problem's own, and only names the student's 48.
        used = set[float]().union(*(_numbers(t) for t in terms_of(line) if t not in printed))
        ours = used & (known | ahead) - (IN_ANY_FORMULA if free_symbols(line) else set())
        return (
            len(ours) > 1
            and not ours <= IN_ANY_FORMULA
            and used <= known | ahead | CONSTANTS
            and not any(ours <= _with_percentages(numbers) for numbers in written)
            and (ours <= givens or not is_supposed)  # "if she were 10" tests their answer
        )

    def is_new_fact(mention: Mention) -> bool:
        value = face_value(mention.node) if decimal(mention.node) else None
        is_aside = mention.is_inner or mention.in_words or cues.starts(mention.after, "furniture")
        return not is_aside and any(same(abs(value or 0), fact, ROUNDING) for fact in ahead)

    return any(
        any(is_new_sum(line, cues.has(sentence, "supposing")) for line in _sums(sentence))
        or any(map(is_new_fact, mentions(sentence)))
        for sentence in cues.sentences(reply)
        if not _is_an_example(sentence, givens)
    )


def _their_sums(message: str) -> list[set[float]]:
    """In words, "divide 24 by 3" is a sum too. But 120 × 0.35 = 42 does not hold 120 - 42."""
    found = fragments(message)
    if len(found) == 1 and isinstance(found[0].node, Relation) and not found[0].before:
        return [_numbers(line) for line in _sums(message)]
    return [_values(message)]


def _is_an_example(sentence: str, givens: set[float]) -> bool:
    """An example brings numbers of its own."""
    written = {n for each in fragments(sentence) for n in _numbers(each.node)}
    return cues.has(sentence, "example") and 2 * len(written & givens) < len(written)


def _sums(sentence: str) -> Iterator[Node]:
    """Each calculation or equation. To ask for "35% of 120" only names what is wanted."""
    for mention in mentions(sentence):
        node = mention.node
        is_equation = isinstance(node, Relation) and free_symbols(node)
        is_sum = mention.amount and not mention.is_inner
        is_asked = _is_share(node) and not isinstance(mention.statement, Relation)
        if (is_equation or is_sum) and _is_worked(node) and not is_asked:
            yield node


def _is_worked(node: Node) -> bool:
    return any(
        not decimal(term) and any(isinstance(part, Operation) for part in walk(term))
        for term in terms_of(node)
    )


def _is_share(node: Node) -> bool:
    return (
        isinstance(node, Operation)
        and node.operator == "*"
        and any("%" in dict(unit_of(side)) or fraction(side) for side in (node.left, node.right))
    )


def _complements(problem: str) -> Iterator[float]:
    """A cut of 35% leaves 65%, or 0.65, and a rise makes 135%."""
    for mention in mentions(problem):
        if "%" in dict(unit_of(mention.node)) and (share := size(mention.node)):
            yield from (_tidy(k * (1 + s)) for k in (1, 100) for s in (share, -share))


def _with_percentages(numbers: set[float]) -> set[float]:
    return {_tidy(number * scale) for number in numbers for scale in (1, 100, 0.01)}


def _numbers(node: Node) -> set[float]:
    return {_tidy(float(number.real)) for number in operands(node)}


def _values(text: str) -> set[float]:
    """Its numbers, and what they come to: 35% is also 0.35, and 6 × 7 is 42."""
    found = {_tidy(abs(size(m.node) or 0)) for m in mentions(text) if m.amount}
    return found.union(*(_numbers(each.node) for each in fragments(text)))


def _tidy(number: float) -> float:
    """So that 0.35 × 100 is 35."""
    return float(f"{number:.12g}")
