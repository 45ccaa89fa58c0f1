"""The calculator's two tools. Each works only on what this student wrote about this problem."""

from collections.abc import Iterable
from enum import StrEnum

from core.checking.answers import check
from core.guard import Watch, objection
from core.judging.assessment import Assessment
from core.judging.literals import numbers, unit_of
from core.judging.reading import last_term
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols, without_units
from core.maths.parse import parse
from core.maths.parsing.names import CALCULUS
from core.maths.show import as_node, show
from core.maths.tree import Call, Node, Operation, is_literal, walk
from core.maths.verdict import Reason, Verdict
from core.thread import Receipt
from core.transcript import Schema, Tool


class Refusal(StrEnum):
    UNKNOWN_TOOL = "unknown_tool"
    UNPARSEABLE = "unparseable_arguments"
    INVALID = "invalid_arguments"
    LOCKED = "calculator_locked"
    NOT_OWN_WORK = "not_the_students_work"
    IS_THE_PROBLEM = "equals_the_problem"
    OTHER_PROBLEM = "belongs_to_another_problem"
    NO_VALUE = "cannot_be_evaluated"
    TIMEOUT = "timeout"


def _text_fields(**descriptions: str) -> Schema:
    return {
        "type": "object",
        "properties": {n: {"type": "string", "description": d} for n, d in descriptions.items()},
        "required": list(descriptions),
        "additionalProperties": False,
    }


CALCULATE = Tool(
    "calculate",
    "Work out arithmetic that the student wrote and is stuck on.",
    _text_fields(
        expression="The student's own sum, with their numbers, exactly as they wrote it.",
        context="A few words on why it is needed.",
    ),
)
CHECK_ANSWER = Tool(
    "check_answer",
    "Check a result that the student has just claimed.",
    _text_fields(
        student_answer="The value, as the student wrote it.",
        expression="The student's own set-up, or an empty string.",
        unit="The unit that the student wrote, or an empty string.",
    ),
)
TOOLS = (CALCULATE, CHECK_ANSWER)


def calculate(assessment: Assessment, expression: str) -> Receipt | Refusal:
    reference = assessment.reference
    parts = (part for written in assessment.expressions for part in walk(written))
    own = _among(filter(_is_arithmetic, parts), expression)
    if own is None:
        return Refusal.NOT_OWN_WORK
    if not reference.needs_setup and any(map(reference.yields, filter(_is_arithmetic, walk(own)))):
        return Refusal.IS_THE_PROBLEM
    answer = reference.answer_from(own)
    try:
        value = as_node(evaluate(answer), unit_of(answer)) if answer else as_node(evaluate(own))
    except MathsError:
        return Refusal.NO_VALUE
    is_foreign = not any(map(reference.is_given, numbers(own)))
    if is_foreign and not answer and objection(show(value), Watch(assessment.other_secrets)):
        return Refusal.OTHER_PROBLEM
    if len(reference.values) == 1:
        earns = answer is not None
    else:
        earns = bool(reference.answer) and reference.judge(value).verdict is Verdict.CORRECT
    return Receipt(CALCULATE.name, show(own), show(value), earns=earns)


def check_answer(
    assessment: Assessment, student_answer: str, expression: str, unit: str
) -> Receipt | Refusal:
    reference = assessment.reference
    stated = [assessment.claim] if assessment.claim else []
    claim = _among(stated, f"{student_answer} {unit}".strip()) or _among(stated, student_answer)
    is_own = expression in ("", assessment.shown) or _among(assessment.expressions, expression)
    if claim is None or reference.answer is None or not is_own:
        return Refusal.NOT_OWN_WORK
    judgement = reference.judge(claim)
    as_typed = check(assessment.claim_text, reference.problem.answer)
    if as_typed.reason is Reason.AMBIGUOUS:
        judgement = as_typed
    earns = judgement.verdict is Verdict.CORRECT
    return Receipt(CHECK_ANSWER.name, assessment.shown, show(claim), judgement, earns)


def _is_arithmetic(node: Node) -> bool:
    """It never substitutes, solves, differentiates or integrates for the student."""
    is_calculus = any(isinstance(p, Call) and p.function in CALCULUS for p in walk(node))
    has_work = any(isinstance(part, Operation | Call) for part in walk(node))
    return has_work and not (is_literal(node) or is_calculus or free_symbols(node))


def _among(written: Iterable[Node], text: str) -> Node | None:
    """The student's own node that `text` quotes, with or without its units."""
    nodes = list(written)[::-1]
    if exact := next((node for node in nodes if show(node) == text), None):
        return exact
    try:
        quoted = without_units(last_term(parse(text)))
    except MathsError:
        return None
    return next((node for node in nodes if without_units(last_term(node)) == quoted), None)
