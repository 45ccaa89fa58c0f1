"""Whether a text hands over an answer in pieces: a factor for a root, or a sum term by term."""

from collections.abc import Iterable, Iterator

from core.guard import cues
from core.guard.lesson import Lesson
from core.guard.mentions import Mention
from core.guard.targets import Form, Told, Value
from core.maths.evaluate import free_symbols
from core.maths.literals import literal, size
from core.maths.shapes import outline
from core.maths.tree import Negation, Node, Operation, substituted, walk

PLACES = 9


def gives_pieces(text: str, lesson: Lesson) -> bool:
    """Pieces that the problem or the student has written are theirs already."""
    if not any(lesson.read(part) for part in (text, *cues.sentences(text))):
        return False  # and the problem need not be read
    ways = (_gives_a_factor, _gives_every_term, _gives_every_coordinate)
    return any(gives(text, lesson) for gives in ways)


def _gives_a_factor(text: str, lesson: Lesson) -> bool:
    """As "(x - 4)(x - 7)" and "-4 and -7" do. A product with another factor is an example."""
    if not (secret := _secret_zeros(lesson)):
        return False
    kept = secret - _zeros(lesson.written)
    for mention in lesson.read(text):
        zeros = _zeros(_factors(mention.node))
        if zeros & kept and zeros <= secret and free_symbols(mention.node) <= lesson.letters:
            return True
    return _gives_together(kept, text, lesson)


def _gives_every_coordinate(text: str, lesson: Lesson) -> bool:
    named = (t for t in lesson.targets if isinstance(t, Value) and t.told is Told.BY_NAME)
    return _gives_together({size(each.node) or 0 for each in named}, text, lesson)


def _gives_together(numbers: set[float], text: str, lesson: Lesson) -> bool:
    """Whether one sentence has them all, whatever their signs."""
    pair = {abs(round(number, PLACES)) for number in numbers}
    return (
        len(pair) > 1
        and not any(pair <= _sizes(each, lesson) for each in lesson.sources)
        and any(pair <= _sizes(sentence, lesson) for sentence in cues.sentences(text))
    )


def _gives_every_term(text: str, lesson: Lesson) -> bool:
    for form in (target for target in lesson.targets if isinstance(target, Form)):
        terms = {outline(term) for term in _terms(form.node)}
        stated = {outline(_unsigned(m.node)) for m in lesson.read(text) if not m.is_inner}
        lettered = {outline(term) for term in _terms(form.node) if free_symbols(term)}
        if len(terms) > 1 and terms <= stated and lettered - set(map(outline, lesson.written)):
            return True
    return False


def _secret_zeros(lesson: Lesson) -> set[float]:
    """The roots that the answer lists, or that its factors have."""
    values = [t for t in lesson.targets if isinstance(t, Value) and t.told is Told.ANYHOW]
    is_curved = any(_is_curved(part) for given in lesson.problem for part in walk(given.node))
    if is_curved and values and len({value.name for value in values} - {None}) <= 1:
        return {round(root, PLACES) for v in values if (root := size(v.node)) is not None}
    products = (list(_factors(t.node)) for t in lesson.targets if isinstance(t, Form))
    return _zeros(factor for factors in products if len(factors) > 1 for factor in factors)


def _is_curved(node: Node) -> bool:
    if not isinstance(node, Operation) or not free_symbols(node.left):
        return False
    return node.operator == "^" or (node.operator == "*" and bool(free_symbols(node.right)))


def _zeros(nodes: Iterable[Node]) -> set[float]:
    """Where each is zero, of those that are like 2x - 1."""
    found = set()
    for node in nodes:
        if len(list(_terms(node))) == 2 and len(letters := free_symbols(node)) == 1:
            a, b, c = (size(substituted(node, {min(letters): literal(n)})) for n in range(3))
            if (
                a
                and b is not None
                and c is not None
                and a != b
                and not round(a - 2 * b + c, PLACES)
            ):
                found.add(round(a / (a - b), PLACES))
    return found


def _sizes(text: str, lesson: Lesson) -> set[float]:
    stated = (size(m.node) for m in lesson.read(text) if not (m.is_inner or _counts(m)))
    return {abs(round(each, PLACES)) for each in stated if each is not None}


def _counts(mention: Mention) -> bool:
    return mention.in_words and (size(mention.node) == 1 or cues.starts(mention.after, "counted"))


def _factors(node: Node) -> Iterator[Node]:
    match _unsigned(node):
        case Operation("*", left, right):
            yield from (*_factors(left), *_factors(right))
        case Operation("^", base, _):
            yield from _factors(base)
        case factor:
            yield factor


def _terms(node: Node) -> Iterator[Node]:
    match _unsigned(node):
        case Operation("+" | "-", left, right):
            yield from (*_terms(left), *_terms(right))
        case term:
            yield term


def _unsigned(node: Node) -> Node:
    return node.operand if isinstance(node, Negation) else node
