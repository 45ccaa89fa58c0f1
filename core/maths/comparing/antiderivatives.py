"""Marking an antiderivative, by differentiating it."""

import re

from core.maths.comparing.sampling import equivalent, same_expression
from core.maths.computing import calculus
from core.maths.evaluate import free_symbols
from core.maths.tree import ZERO, Call, Negation, Node, Operation, Symbol, walk
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict

_CONSTANT = re.compile(r"[A-Zck]\d?")


def is_antiderivative(reference: Node) -> bool:
    match reference:
        case Operation("+", rest, Symbol("C")):
            return not free_symbols(rest) & {"A", "B", "C"}
        case Operation("+", rest, Symbol("c")):
            return bool(free_symbols(rest)) and not free_symbols(rest) & {"a", "b", "c", "m"}
    return any(map(calculus.is_indefinite, walk(reference)))


def mark_antiderivative(student: Node, reference: Node) -> Judgement:
    match reference:
        case Operation("+", rest, Symbol("C" | "c")):
            reference = rest
    integral = next(filter(calculus.is_indefinite, walk(reference)), None)
    letters = free_symbols(reference)
    variables = [calculus.parts(integral)[1]] if isinstance(integral, Call) else sorted(letters)
    added = free_symbols(student) - letters - set(variables)
    is_constant = len(added) <= 1 and all(map(_CONSTANT.fullmatch, added))
    if not is_constant or any(map(calculus.is_indefinite, walk(student))):
        return INCORRECT
    for variable in variables or ["x"]:
        slope, wanted = _slope(student, variable), _slope(reference, variable)
        if not same_expression(slope, wanted):
            reason = Reason.WRONG_SIGN if equivalent(Negation(slope), wanted) else None
            return Judgement(Verdict.INCORRECT, reason)
    if added and not equivalent(_slope(student, min(added)), ZERO):
        return CORRECT
    return Judgement(Verdict.CLOSE, Reason.MISSING_CONSTANT)


def _slope(node: Node, variable: str) -> Node:
    if isinstance(node, Call) and calculus.is_indefinite(node):
        return node.arguments[0]
    return Call("diff", (node, Symbol(variable)))
