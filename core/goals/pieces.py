"""Lines about one piece of a problem's own formula: the piece, its derivative or its integral."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import free_symbols
from core.maths.parsing.names import CALCULUS
from core.maths.shapes import is_sum, outline, terms
from core.maths.tree import (
    ONE,
    ZERO,
    Call,
    Group,
    Negation,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    calls,
    last_term,
    map_children,
    rewrite,
    terms_of,
    walk,
)

MAX_PIECES = 24


def is_piece(
    line: Node, maths: Sequence[Node], earlier: Sequence[Node], asked: Node | None = None
) -> bool:
    """As `u = 3x² + 1`, `du/dx = 6x` and `dy/du = 5u⁴` all are, of (3x² + 1)⁵.

    Calculus that goes the other way from what is `asked` is none.
    """
    *names, said = terms_of(line)
    if len(free_symbols(said)) != 1 or isinstance(said, Relation | Group | Symbol):
        return False
    if calls(CALCULUS, said) or not all(isinstance(name, Symbol) for name in names):
        return False
    letter = Symbol(min(free_symbols(said)))
    found = (
        p for node in maths for p in _pieces(node, earlier) if free_symbols(p) == {letter.name}
    )
    may_integrate = not (isinstance(asked, Call) and asked.function == "diff")
    may_differentiate = bool(names) or not _differentiates_integrand(said, asked, earlier)
    return any(
        equivalent(said, piece)
        or (may_differentiate and equivalent(said, Call("diff", (piece, letter))))
        or (may_integrate and equivalent(Call("diff", (said, letter)), piece))
        or any(equivalent(said, part) for part in _partial_products(piece))
        for piece in islice(dict.fromkeys(found), MAX_PIECES)
    )


def definitions(lines: Sequence[Node]) -> dict[str, Node]:
    """The letters that a student has let stand for something: `u = x²`."""
    return {
        name: last_term(line)
        for line in lines
        if isinstance(head := terms_of(line)[0], Symbol) and (name := head.name).isalpha()
        if free_symbols(last_term(line)) - {name} == free_symbols(last_term(line)) != frozenset()
    }


def unpadded(node: Node) -> Node:
    match node := map_children(node, unpadded):
        case Operation("+" | "-", kept, idle) if idle == ZERO:
            return kept
        case Operation("*" | "/", kept, idle) if idle == ONE:
            return kept
        case Operation("+", idle, kept) if idle == ZERO:
            return kept
        case Operation("*", idle, kept) if idle == ONE:
            return kept
    return node


def _differentiates_integrand(said: Node, asked: Node | None, earlier: Sequence[Node]) -> bool:
    """That is a step only by parts or by substitution, which start by naming something."""
    match asked:
        case Call("integrate", (body, letter, *_)) if not definitions(earlier):
            return equivalent(said, Call("diff", (body, letter)))
    return False


def _pieces(node: Node, earlier: Sequence[Node]) -> Iterator[Node]:
    names = {outline(meaning): Symbol(name) for name, meaning in definitions(earlier).items()}
    for whole in dict.fromkeys([node, rewrite(node, lambda part: names.get(outline(part)))]):
        for part in walk(whole):
            if not (isinstance(part, Relation | Group) or calls(CALCULUS, part)):
                yield part
            if is_sum(part):
                yield from (Negation(term) for sign, term in terms(part) if sign < 0)


def _partial_products(part: Node) -> Iterator[Node]:
    """Two brackets are multiplied out a term at a time."""
    match part:
        case Operation("^", bracket, Number(2)):
            yield from _partial_products(Operation("*", bracket, bracket))
        case Operation("*", first, second) if is_sum(first) and is_sum(second):
            ones, others = (
                [x if sign > 0 else Negation(x) for sign, x in terms(each)]
                for each in (first, second)
            )
            pairs = (*product(ones, [second, *others]), *product([first], others))
            yield from (Operation("*", *pair) for pair in pairs)
