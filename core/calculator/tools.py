"""The calculator's two tools. Each works only on what this student wrote about this problem."""

from collections.abc import Iterable
from enum import StrEnum

from pydantic import BaseModel, Field

from core.asking import schema_of
from core.checking.answers import check
from core.guard import Watch, objection
from core.marking.assessment import Assessment
from core.maths.errors import MathsError
from core.maths.evaluate import evaluate, free_symbols, without_units
from core.maths.literals import amount, face_value, literal, numbers, same, size, unit_of
from core.maths.parse import parse
from core.maths.parsing.names import CALCULUS
from core.maths.show import as_node, show
from core.maths.tree import Call, Node, Operation, Quantity, is_literal, last_term, walk
from core.maths.verdict import Reason, Verdict
from core.problems.plan import Plan, plan_of
from core.thread import Receipt
from core.transcript import Tool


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


class Calculation(BaseModel, extra="forbid"):
    """Work out arithmetic that the student wrote and is stuck on."""

    expression: str = Field(
        description="The student's own sum, with their numbers, exactly as they wrote it."
    )
    context: str = Field(description="A few words on why it is needed.")


class Check(BaseModel, extra="forbid"):
    """Check a result that the student has just claimed."""

    student_answer: str = Field(description="The value, as the student wrote it.")
    expression: str = Field(description="The student's own set-up, or an empty string.")
    unit: str = Field(description="The unit that the student wrote, or an empty string.")


CALCULATE, CHECK_ANSWER = "calculate", "check_answer"
ARGUMENTS: dict[str, type[Calculation | Check]] = {CALCULATE: Calculation, CHECK_ANSWER: Check}


def tools() -> tuple[Tool, ...]:
    return tuple(
        Tool(name, kind.__doc__ or "", schema_of(kind)) for name, kind in ARGUMENTS.items()
    )


def run(assessment: Assessment, arguments: Calculation | Check) -> Receipt | Refusal:
    if isinstance(arguments, Calculation):
        return _calculate(assessment, arguments.expression)
    return _check(assessment, arguments)


def _calculate(assessment: Assessment, expression: str) -> Receipt | Refusal:
    plan = plan_of(assessment.problem)
    parts = (part for written in assessment.ledger.sums for part in walk(parse(written)))
    own = _among(filter(_is_arithmetic, parts), expression)
    if own is None:
        return Refusal.NOT_OWN_WORK
    is_the_problem = plan.task and plan.goal.is_copied(plan.task.subject) and not plan.goal.unknowns
    if is_the_problem and any(_as_answer(part, plan) for part in walk(own) if _is_arithmetic(part)):
        return Refusal.IS_THE_PROBLEM
    answer = _as_answer(own, plan)
    try:
        value = as_node(evaluate(answer), unit_of(answer)) if answer else as_node(evaluate(own))
    except MathsError:
        return Refusal.NO_VALUE
    is_foreign = not any(same(n, given.value) for n in numbers(own) for given in plan.numbers)
    if is_foreign and not answer and objection(show(value), Watch(assessment.other_secrets)):
        return Refusal.OTHER_PROBLEM
    is_whole = len(plan.goal.targets) == 1 and amount(last_term(plan.goal.answer)) is not None
    earns = bool(answer) if is_whole else plan.goal.judge(value).verdict is Verdict.CORRECT
    return Receipt(CALCULATE, show(own), show(value), earns=earns)


def _check(assessment: Assessment, asked: Check) -> Receipt | Refusal:
    goal, ledger = plan_of(assessment.problem).goal, assessment.ledger
    answers = (f"{asked.student_answer} {asked.unit}".strip(), asked.student_answer)
    is_claimed = assessment.claim in answers or any(
        _among(_read(assessment.claim), x) for x in answers
    )
    is_own = asked.expression in ("", ledger.shown) or _among(
        map(parse, ledger.sums), asked.expression
    )
    if not (assessment.claim and is_claimed and assessment.problem.answer and is_own):
        return Refusal.NOT_OWN_WORK
    judgement = goal.check(assessment.claim)
    as_typed = check(assessment.claim_as_typed, goal.problem.answer)
    if as_typed.reason is Reason.AMBIGUOUS and goal.takes_any_value:
        judgement = as_typed
    earns = judgement.verdict is Verdict.CORRECT
    value = goal.written(assessment.claim) if earns else assessment.claim
    return Receipt(CHECK_ANSWER, ledger.shown, value, judgement, earns)


def _read(claim: str) -> list[Node]:
    try:
        return [parse(claim)]
    except MathsError:  # it is in a notation of its own
        return []


def _as_answer(own: Node, plan: Plan) -> Node | None:
    """Its value in the answer's unit, if it is the answer in that unit or in SI."""
    for value in filter(None, (face_value(own), size(own))):
        for index in plan.reached(value):
            target = plan.goal.targets[index]
            face, si = face_value(target) or 1, size(target) or 1
            shown = value if abs(value - face) <= abs(value - si) else value * face / si
            return Quantity(literal(shown), unit_of(target)) if unit_of(target) else literal(shown)
    return None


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
