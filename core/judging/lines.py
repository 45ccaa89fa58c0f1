"""What one statement shows, when the problem is only maths and its lines are algebra."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from core.judging.findings import Finding
from core.judging.literals import face_value, literal, numbers, same, size, substituted
from core.judging.reading import Statement, chain, terms_of
from core.judging.reference import Fit, Reference
from core.maths.compare import equivalent
from core.maths.evaluate import free_symbols
from core.maths.forms import is_retyped
from core.maths.shapes import is_stated_value
from core.maths.solve import solve
from core.maths.tree import (
    ALL_REALS,
    EMPTY_SET,
    Call,
    Group,
    Interval,
    Node,
    Operation,
    Relation,
    Symbol,
    is_literal,
    walk,
)
from core.maths.verdict import Verdict
from core.maths.working.following import follows
from core.reading.questions import Kind, Task
from core.reading.questions.statistics import data_of

LEIBNIZ = re.compile(r"d([a-z])/d([a-z])")

SCRATCH = re.compile(r"d?[uv]\b")  # the pieces of a product rule or a substitution


def line_of_solving(statement: Statement, task: Task) -> Finding | None:
    """None for plain arithmetic, which is traced like any other."""
    node, terms = statement.node, statement.terms
    letters = free_symbols(node)
    if is_retyped(task, node) or (isinstance(node, Symbol) and letters):
        return Finding(statement)
    if _is_solution(node):
        is_ours = letters <= task.unknowns
        return Finding(statement, result=node, is_answer=True) if is_ours else Finding(statement)
    if not letters:
        return Finding(statement, Fit.SOUND, terms) if _is_what_remains(node, task) else None
    is_literal_equation = free_symbols(task.subject) - task.unknowns
    isolates = len(terms) > 1 and isinstance(terms[0], Symbol) and terms[0].name in task.unknowns
    if is_literal_equation and isolates and not free_symbols(terms[-1]) & task.unknowns:
        # The rearranged formula is its own set-up: there is no value to guess.
        solved = chain(terms[0], terms[-1])
        fit = Fit.SOUND if follows(task.subject, solved) else Fit.BROKEN
        return Finding(statement, fit, solved.terms, solved, is_answer=True)
    if not letters <= free_symbols(task.subject):
        return Finding(statement, Fit.PARTIAL, terms)
    if not isinstance(node, Relation | Group):  # a factorised side, without its "= 0"
        is_step = follows(task.subject, chain(node, literal(0)))
        return Finding(statement, Fit.SOUND if is_step else Fit.PARTIAL, terms)

    result = chain(terms[0], terms[-1]) if len(terms) > 2 else None
    result = result if result and _is_solution(result) else None
    line = chain(*terms[:2]) if len(terms) > 1 else node
    fit = Fit.SOUND if follows(task.subject, line) else Fit.BROKEN
    return Finding(statement, fit, terms[:-1] if result else terms, result, is_answer=True)


def is_dressed_root(statement: Statement, reference: Reference) -> bool:
    """`x = 5 + 0`, right or wrong, only repeats a number from nowhere. `x = 25/5` may not."""
    match statement.terms:
        case Symbol(), Operation(operator) as value, *_ if not is_stated_value(value):
            others = [n for n in numbers(value) if not reference.is_given(n)]
            is_division = operator == "/" and len(others) < len(numbers(value)) == 2
            return not is_division and any(same(face_value(value), n) for n in others)
    return False


def line_of_rewriting(statement: Statement, reference: Reference) -> Finding:
    """Where the answer is an expression, whatever a line ends on is a claim."""
    assert reference.answer is not None
    last = statement.terms[-1]
    if reference.task and is_retyped(reference.task, last):
        return Finding(statement)
    is_side_sum = free_symbols(reference.answer) and not free_symbols(last)
    if is_side_sum and not (statement.is_alone and len(statement.terms) == 1):
        is_work = not is_literal(statement.node)
        return Finding(statement, Fit.PARTIAL, statement.terms) if is_work else Finding(statement)
    is_equation = isinstance(reference.answer, Relation)
    return Finding(statement, result=statement.node if is_equation else last, is_answer=True)


def is_part_of_question(statement: Statement, task: Task) -> bool:
    """The function to differentiate, unless it stands alone (eˣ), or what else only asks."""
    is_formula = len(statement.terms) == 1 and free_symbols(statement.node)
    if (is_formula and task.kind is Kind.COMPUTE) or LEIBNIZ.fullmatch(statement.text):
        return True
    if isinstance(task.subject, Call) and not data_of(task.subject):
        *names, last = statement.terms
        if last == task.subject.arguments[0] and all(map(_names_a_function, names)):
            return not statement.is_alone
    return bool(task.unit) and not numbers(statement.node)


def is_about_a_piece(
    finding: Finding, statements: Sequence[Statement], reference: Reference
) -> bool:
    """`x × 2 = 2x`, `u' = 2x` or "the derivative of x² is 2x", on the way to a longer answer."""
    task, statement = reference.task, finding.statement
    if not (task and finding.result and free_symbols(task.subject)) or reference.needs_setup:
        return False
    whole = task.subject.arguments[0] if isinstance(task.subject, Call) else task.subject
    pieces = [piece for piece in walk(whole) if piece != whole and not is_literal(piece)]
    first, last = statement.terms[0], statement.terms[-1]
    is_true_aside = first != last and equivalent(first, last) and not is_retyped(task, first)
    names_a_piece = any(
        s.line == statement.line and s.node in pieces and not s.is_alone for s in statements
    )
    is_aside = is_true_aside or names_a_piece or SCRATCH.match(statement.text)
    return bool(is_aside) and reference.judge(finding.result).verdict is Verdict.INCORRECT


def substitutes_back(finding: Finding, reference: Reference) -> bool:
    """`7 × 8 + 2 = 58` for 7x + 2 = 58: a side of the equation, with a root for its unknown."""
    task, expression = reference.task, finding.comes_to
    if task is None or expression is None or len(task.unknowns) != 1:
        return False
    sides = [side for side in terms_of(task.subject) if free_symbols(side)]
    return any(
        Counter(numbers(filled)) == Counter(numbers(expression))
        and same(size(filled), face_value(expression))
        for root in reference.values
        for side in sides
        for filled in [substituted(side, dict.fromkeys(task.unknowns, root))]
    )


def _names_a_function(term: Node) -> bool:
    """y or f(x), but not y' or dy/dx."""
    return isinstance(term, Symbol) and not re.search("['/]", term.name)


def _is_what_remains(node: Node, task: Task) -> bool:
    """`1 = 5`, once the unknown of 2x + 1 = 2x + 5 has cancelled."""
    if not (isinstance(node, Relation) and all(map(is_literal, node.terms))):
        return False
    unknown = Symbol(min(task.unknowns))
    restored = replace(node, terms=tuple(Operation("+", unknown, term) for term in node.terms))
    return solve(task) in (EMPTY_SET, ALL_REALS) and follows(task.subject, restored)


def _is_solution(node: Node) -> bool:
    """Nothing is left to do: `x = 4`, `x < 3`, `x = 6 or x = 9`, `(1, 4]`."""
    match node:
        case Group(_, items):
            has_letter = any(isinstance(part, Symbol) for part in walk(node))
            parts_are = all(_is_solution(item) or is_stated_value(item) for item in items)
            return parts_are and (has_letter or not items)
        case Relation(terms):
            letters = [term for term in terms if isinstance(term, Symbol)]
            values = [term for term in terms if is_stated_value(term)]
            is_chain = len(terms_of(node)) > 2
            return len(letters) == 1 and len(values) == len(terms) - 1 and not is_chain
    return isinstance(node, Interval)
