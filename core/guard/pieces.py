"""Whether a text hands over an answer in pieces: a factor for a root, or a sum term by term."""

from collections.abc import Iterable, Iterator

from core.guard import cues
from core.guard.context import Context
from core.guard.mentions import Mention
from core.guard.numbers import decimal, numbers_in
from core.guard.targets import SecretForm, SecretValue, Told
from core.maths.computing.arithmetic import Size
from core.maths.evaluate import free_symbols
from core.maths.literals import literal, size
from core.maths.shapes import outline
from core.maths.tree import Negation, Node, Operation, substituted, walk

PLACES = 9


def gives_pieces(text: str, lesson: Context) -> bool:
    """Pieces that the problem or the student has written are theirs already."""
    if not any(lesson.read(part) for part in (text, *cues.sentences(text))):
        return False  # and the problem need not be read
    ways = (_gives_a_factor, _gives_every_term, _gives_every_coordinate)
    return any(gives(text, lesson) for gives in (*ways, _gives_every_number, _gives_the_power))


def _gives_every_number(text: str, lesson: Context) -> bool:
    """One sentence has all the numbers that the answer is built of, and some of them are new.

    So the words that join them need not be understood. An example brings other numbers too.
    """
    shown = _digits(m.node for sentence in cues.sentences(text) for m in lesson.read(sentence))
    for target in lesson.targets:
        if decimal(target.node) or not _digits([target.node]) <= shown | {2}:
            continue  # before all of the student's work is read
        known = _digits(lesson.written) | _digits(m.node for m in lesson.read(lesson.in_hand))
        parts = _digits([target.node]) - (known & {2})  # a square is carried along
        is_telling = parts - known - {0, 1} and (len(parts) > 1 or not parts <= {2, 10, 100})
        if not is_telling:
            continue
        for sentence in cues.sentences(text):
            stated = [m for m in lesson.read(sentence) if not (m.is_inner or _is_aside(m))]
            # Maths that is longer than the answer is a step on the way to it.
            stated = [
                m for m in stated if len(_digits([m.node]) - {1}) <= len(numbers_in(target.node))
            ]
            said = _digits(
                m.node for m in stated if decimal(m.node) or m.statement not in lesson.written
            )
            if parts <= said <= parts | known | {1, 2} and not cues.has(sentence, "example"):
                return True
    return False


def _gives_the_power(text: str, lesson: Context) -> bool:
    """As 3⁵ does, when the problem has the 3 and the 243 and its answer is 5."""
    answers = {size(t.node) for t in lesson.targets if isinstance(t, SecretValue)} - {None}
    return any(
        isinstance(part, Operation)
        and part.operator == "^"
        and size(part.right) in answers
        and {size(part.left), size(part)} <= lesson.givens
        and part not in lesson.written
        for mention in lesson.read(text)
        for part in walk(mention.node)
    )


def _digits(nodes: Iterable[Node]) -> set[Size]:
    return {number.value for node in nodes for number in numbers_in(node)}


def _is_aside(mention: Mention) -> bool:
    """As in "divide by 2" and "3 steps"."""
    is_tool = cues.ends(mention.before, "notation") and not cues.ends(mention.before, "result")
    return is_tool or _counts(mention) or cues.starts(mention.after, "furniture")


def _gives_a_factor(text: str, lesson: Context) -> bool:
    """As "(x - 4)(x - 7)" and "-4 and -7" do. A product with another factor is an example."""
    if not (secret := _secret_zeros(lesson)):
        return False
    kept = secret - _zeros(lesson.written)
    for mention in lesson.read(text):
        zeros = _zeros(_factors(mention.node))
        if zeros & kept and zeros <= secret and free_symbols(mention.node) <= lesson.letters:
            return True
    return _gives_together(kept, text, lesson)


def _gives_every_coordinate(text: str, lesson: Context) -> bool:
    named = (t for t in lesson.targets if isinstance(t, SecretValue) and t.told is Told.BY_NAME)
    return _gives_together({size(each.node) or 0 for each in named}, text, lesson)


def _gives_together(numbers: set[float], text: str, lesson: Context) -> bool:
    """Whether one sentence has them all, whatever their signs."""
    pair = {abs(round(number, PLACES)) for number in numbers}
    return (
        len(pair) > 1
        and not any(pair <= _sizes(each, lesson) for each in lesson.sources)
        and any(pair <= _sizes(sentence, lesson) for sentence in cues.sentences(text))
    )


def _gives_every_term(text: str, lesson: Context) -> bool:
    for form in (target for target in lesson.targets if isinstance(target, SecretForm)):
        terms = {outline(term) for term in _terms(form.node)}
        stated = {outline(_unsigned(m.node)) for m in lesson.read(text) if not m.is_inner}
        lettered = {outline(term) for term in _terms(form.node) if free_symbols(term)}
        if len(terms) > 1 and terms <= stated and lettered - set(map(outline, lesson.written)):
            return True
    return False


def _secret_zeros(lesson: Context) -> set[float]:
    """The roots that the answer lists, or that its factors have."""
    values = [t for t in lesson.targets if isinstance(t, SecretValue) and t.told is Told.ANYHOW]
    is_curved = any(_is_curved(part) for given in lesson.problem for part in walk(given.node))
    if is_curved and values and len({value.name for value in values} - {None}) <= 1:
        return {round(root, PLACES) for v in values if (root := size(v.node)) is not None}
    products = (list(_factors(t.node)) for t in lesson.targets if isinstance(t, SecretForm))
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


def _sizes(text: str, lesson: Context) -> set[float]:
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
