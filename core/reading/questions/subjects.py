"""What an instruction applies to, put together from the pieces of maths in a question."""

import re
from dataclasses import dataclass

from core.maths.comparing.answers import Assignments, Region, Values, answer_in
from core.maths.computing.calculus import parts
from core.maths.computing.units import units_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.shapes import is_stated_value
from core.maths.solving.task import CALCULUS_KINDS, Kind, Task
from core.maths.tree import (
    TWO,
    ZERO,
    Call,
    Group,
    Node,
    Number,
    Quantity,
    Relation,
    Symbol,
    equated,
    every,
    is_equality,
    substituted,
)
from core.phrases import phrase, says
from core.reading.prose import Fragment

LEIBNIZ = re.compile(r"d([a-z])/d([a-z])")


@dataclass(frozen=True, slots=True)
class Question:
    words: str
    kind: Kind | None  # the instruction
    fragments: tuple[Fragment, ...]
    pieces: tuple[Fragment, ...]  # the fragments that are more than a value, from the subject on

    def letter(self, key: str, among: frozenset[str]) -> str | None:
        """The letter that the words single out, as in "solve for r"."""
        named = (name for found in phrase(key).finditer(self.words) for name in found.groups())
        return next((name for name in named if name in among), None)

    def task(self, kind: Kind, subject: Node, *unknowns: str) -> Task:
        return Task(kind, subject, frozenset(unknowns), instructed=self.kind is not None)


def task_in(question: Question) -> Task | None:
    first = question.pieces[0].node
    expression = _expression(first)
    if isinstance(expression, Call) and expression.function in CALCULUS_KINDS:
        kind, variable = CALCULUS_KINDS[expression.function], parts(expression)[1]
        return None if _values(question) else question.task(kind, expression, variable)
    match question.kind:
        case Kind.DIFFERENTIATE | Kind.INTEGRATE | Kind.LIMIT as kind:
            return _calculus(question, kind, expression)
        case Kind.SIMPLIFY | Kind.EXPAND | Kind.FACTOR as kind if expression:
            return (
                None
                if _values(question)
                else question.task(kind, expression, *free_symbols(expression))
            )
    if task := _conversion(question) or _evaluation(question):
        return task
    if not free_symbols(first):
        return _computation(question, first)
    return _equations(question)


def _expression(node: Node) -> Node | None:
    """The right side of `y = …`; the left of any other equation, whose right is a claim."""
    match node:
        case Relation((Symbol(name), body, *_)) if is_equality(node) and name not in free_symbols(
            body
        ):
            return body if free_symbols(body) else None
        case Relation((left, *_)):
            return left if is_equality(node) else None
        case Group("list" | "or"):
            return None
    return node


def _values(question: Question) -> dict[str, Node]:
    """What "when x = 3" gives."""
    values: dict[str, Node] = {}
    for piece in question.pieces:
        if values or says("task.given", piece.before) or says("task.given", piece.after[:2]):
            match answer_in(piece.node):
                case Values((value,), str(name)) if is_stated_value(value):
                    values.setdefault(name, value)
                case Assignments(several):
                    values = several | values
    return values


def _evaluation(question: Question) -> Task | None:
    values = _values(question)
    for piece in question.pieces:
        subject = piece.node if piece.asks else _expression(piece.node)
        if subject and free_symbols(subject) and not isinstance(subject, Symbol):
            if not free_symbols(subject) <= values.keys() or not (question.kind or piece.asks):
                return None
            if subject != piece.node and question.kind is not Kind.COMPUTE:
                return None
            return question.task(Kind.COMPUTE, substituted(subject, values))
    return None


def _conversion(question: Question) -> Task | None:
    given = next((f for f in question.fragments if isinstance(f.node, Quantity)), None)
    if given is None or not (found := phrase("task.into").match(given.after)):
        return None
    following = (f.text for f in question.pieces if f.before == given.after and f is not given)
    name = given.after[found.end() :].strip(" ?.。") or next(following, "")
    target = parse(f"1 {name.split()[0]}") if name else None
    if not isinstance(target, Quantity):
        return None
    return Task(Kind.COMPUTE, given.node, unit=target.unit, instructed=question.kind is not None)


def _computation(question: Question, first: Node) -> Task | None:
    subject = _expression(first)
    if subject is None or not every(Number, subject):
        return None
    if units_in(first) and not units_in(subject):
        # 24/3 = 8 A is work on some other problem.
        return None
    return question.task(Kind.COMPUTE, subject)


def _equations(question: Question) -> Task | None:
    first = question.pieces[0].node
    letters = free_symbols(first)
    if not isinstance(first, Relation | Group):
        asks_for_roots = question.kind is Kind.SOLVE and says("task.roots", question.words)
        if not asks_for_roots or len(letters) != 1:
            return None
        first = equated(first, ZERO)
    if len(letters) == 1 and not says("task.several", question.words):
        is_task = _is_unsolved(first) and not _asks_more(question)
        return question.task(Kind.SOLVE, first, *letters) if is_task else None
    stated = [each for piece in question.pieces for each in every(Relation, piece.node)]
    for count in range(2, len(stated) + 1):
        system = Group("list", tuple(stated[:count]))
        if len(free_symbols(system)) == count and all(map(_is_unsolved, stated[:count])):
            is_pure = question.kind is Kind.SOLVE or all(x.islower() for x in free_symbols(system))
            if is_pure and not _asks_more(question):
                return question.task(Kind.SOLVE, system, *free_symbols(system))
    unknown = question.letter("task.letter", letters)
    if unknown and question.kind is Kind.SOLVE and not _values(question):
        return question.task(Kind.SOLVE, first, unknown)
    return None


def _asks_more(question: Question) -> bool:
    """Whether it goes on to a condition ("where x > 0") or another question ("find x + 1")."""
    if any(
        isinstance(answer_in(piece.node), Region) and says("task.given", piece.before)
        for piece in question.pieces[1:]
    ):
        return True
    return any(
        not isinstance(piece.node, Relation | Group)
        and free_symbols(piece.node)
        and (piece.asks or says("instruction.compute", piece.before))
        for piece in question.pieces[1:]
    )


def _is_unsolved(statement: Node) -> bool:
    """Not `x = 4` or `x > 3`, nor a named calculation such as `I = 24/3`."""
    if isinstance(statement, Group):
        return any(map(_is_unsolved, statement.items))
    if not isinstance(statement, Relation) or (is_equality(statement) and len(statement.terms) > 2):
        return False
    varying = [term for term in statement.terms if free_symbols(term)]
    return len(varying) > 1 or not all(isinstance(term, Symbol) for term in varying)


def _calculus(question: Question, kind: Kind, body: Node | None) -> Task | None:
    if body is None or _values(question):
        return None
    letters = free_symbols(body)
    key = "task.approaches" if kind is Kind.LIMIT else "task.letter"
    variable = question.letter(key, letters) or (min(letters) if len(letters) == 1 else "x")
    if variable not in letters or _is_implicit(question, variable):
        return None
    if kind is Kind.DIFFERENTIATE:
        name, rest = "diff", [TWO] * says("task.second", question.words)
        return question.task(kind, Call(name, (body, Symbol(variable), *rest)), variable)
    bounds = (_target(question),) if kind is Kind.LIMIT else _bounds(question)
    return question.task(kind, Call(kind.value, (body, Symbol(variable), *bounds)), variable)


def _is_implicit(question: Question, variable: str) -> bool:
    """It asks for dy/dx, and does not start from y in terms of x."""
    asked, first = LEIBNIZ.search(question.words), question.pieces[0].node
    subject = first.terms[0] if isinstance(first, Relation) else first
    return asked is not None and (subject, variable) != (Symbol(asked[1]), asked[2])


def _bounds(question: Question) -> tuple[Node, ...]:
    if not (found := phrase("task.bounds").search(question.words)):
        return ()
    return tuple(_point(text) for text in found.groups() if text)


def _target(question: Question) -> Node:
    if not (found := phrase("task.approaches").search(question.words)):
        raise MathsError("incomplete")
    return _point([text for text in found.groups() if text][-1])


def _point(text: str) -> Node:
    return parse(phrase("task.infinity").sub("∞", text.rstrip(".")))
