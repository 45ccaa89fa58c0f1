"""Which result of a message is put forward as the answer, if any. In doubt, the tutor asks."""

from collections.abc import Sequence
from enum import Enum, auto

from core.goals.goal import Bearing, Needs
from core.goals.solutions import is_solution
from core.marking.ledger import Ledger
from core.marking.marks import Claim, Marked, Remark, has_answers_name, uses_every_given
from core.marking.parts import claim_in_parts, pieces
from core.marking.sources import is_written_as
from core.marking.sums import ROUNDING
from core.maths.evaluate import free_symbols
from core.maths.literals import face_value, same
from core.maths.show import show
from core.maths.solving.finishing import is_finer, rounded_to
from core.maths.solving.task import Kind
from core.maths.tree import Group, Node, Number, every, is_literal
from core.maths.verdict import Verdict
from core.messages import Mark
from core.problems.plan import Plan
from core.reading.reading import BY_RULES, Reading, Role

MOST = 0.3  # of the givens: a result from fewer may equal the answer by chance


class Offered(Enum):
    AS_A_STEP = auto()
    PERHAPS = auto()
    SURELY = auto()


def claim_in(marks: Sequence[Marked], reading: Reading, plan: Plan, ledger: Ledger) -> Claim | None:
    stated = [each for each in marks if _states_a_result(each, reading, plan)]
    if not stated:
        return None
    if plan.goal.parts > 1:
        return claim_in_parts(stated, reading, plan, ledger)
    chosen = _chosen(stated, plan, ledger)
    chosen = marks[-1] if _closes_on_another_value(marks, chosen) else chosen
    value = _to_the_keys_figures(_value(chosen, plan), plan, ledger)
    options = tuple(each for each in stated if each.line.is_option and not each.found.work)
    values = tuple(dict.fromkeys(_value(each, plan) for each in options))
    if chosen in options and len(values) > 1:
        return Claim(show(Group("or", values)), options) if reading.is_sure else None
    is_shut_out = not (plan.goal.takes_any_value or ledger.is_open)
    if chosen.line.is_called_final or chosen.remark is Remark.MISSES or is_shut_out:
        offered = Offered.SURELY
    elif ledger.is_open:
        offered = _after_a_setup(chosen, value, reading, plan, marks)
    else:
        offered = _before_a_setup(chosen, reading, plan)
    claim = Claim(show(value), (chosen,), offered is Offered.SURELY)
    leads_back = chosen.found.is_known and not chosen.found.is_redone  # 180 = 36 × 5
    is_a_check = offered is Offered.PERHAPS and leads_back
    return None if offered is Offered.AS_A_STEP or is_a_check else claim


def _before_a_setup(each: Marked, reading: Reading, plan: Plan) -> Offered:
    """A value on its own is a guess, unless it is a result on the way."""
    found, is_named = each.found, has_answers_name(each.found, plan)
    if found.is_bare:
        is_step = each.mark is Mark.RIGHT and not (found.is_given or is_named)
        stands_alone = (
            reading.is_sure or (is_named and found.is_stray) or each.line.role is not Role.STEP
        )
        return Offered.SURELY if stands_alone and not is_step else Offered.AS_A_STEP
    could_be = each.line.role is Role.ANSWER or uses_every_given(found, plan)
    is_open_question = each.mark is Mark.ADDS_UP and not each.remark and plan.goal.targets
    return Offered.PERHAPS if could_be and is_open_question else Offered.AS_A_STEP


def _after_a_setup(
    each: Marked, value: Node, reading: Reading, plan: Plan, marks: Sequence[Marked]
) -> Offered:
    found, line = each.found, each.line
    if line.is_models and line.role is not Role.ANSWER and plan.goal.needs is Needs.NOTHING:
        return Offered.PERHAPS
    if plan.goal.judge(value).verdict in (Verdict.CORRECT, Verdict.CLOSE):
        is_lucky = each.reached and line.role is not Role.ANSWER and not _uses_most(each, plan)
        return Offered.PERHAPS if is_lucky else Offered.SURELY
    if line.is_disputed:
        return Offered.PERHAPS
    if (
        plan.goal.is_range
        and found.step is not Bearing.STATES
        and (found.work or not reading.is_sure)
    ):
        return Offered.AS_A_STEP
    if not plan.goal.takes_any_value:
        return Offered.SURELY if reading.is_sure and not found.letter else Offered.PERHAPS
    if each.reached or (found.is_false and found.letter and not found.work):  # a slip at the end
        return Offered.SURELY
    if each.mark is Mark.RIGHT and not (found.is_given and reading.is_sure):
        return Offered.AS_A_STEP
    is_named = has_answers_name(found, plan) or line.role is not Role.STEP
    if found.work:
        has_slip = any(other.remark is Remark.SLIP for other in marks)
        return Offered.SURELY if is_named and has_slip else Offered.AS_A_STEP
    has_formula = any(other.found.work and free_symbols(other.found.work) for other in marks)
    runs_on = len(line.after.split()) > 1 and not has_formula  # "1000 m in a km"
    is_in_passing = reading.by != BY_RULES or runs_on
    if is_named and is_in_passing and line.role is Role.STEP and not found.letter:
        return Offered.PERHAPS
    if is_named or (found.step is Bearing.STATES and is_solution(pieces(each)[-1])):
        return Offered.SURELY
    if (found.letter and found.step is not Bearing.STATES) or not found.is_bare:
        return Offered.AS_A_STEP
    return Offered.SURELY if reading.is_sure else Offered.PERHAPS


def _chosen(stated: Sequence[Marked], plan: Plan, ledger: Ledger) -> Marked:
    """The one called final; or the answer, unless a later sum goes on from it; or the last."""
    if final := [each for each in stated if each.line.is_called_final]:
        return final[-1]
    for each in reversed(stated):
        if ledger.is_open and plan.goal.judge(_value(each, plan)).verdict is Verdict.CORRECT:
            return each
        if each.found.work and not each.found.is_known:
            break
    return next((each for each in reversed(stated) if not each.found.is_given), stated[-1])


def _closes_on_another_value(marks: Sequence[Marked], chosen: Marked) -> bool:
    """A number alone on the last line is where they ended, even if they passed the answer."""
    last, line = marks[-1].found, marks[-1].line
    is_alone = line.row > chosen.line.row and not (line.before or line.after or last.work)
    if chosen.line.is_called_final or not (is_alone and last.results) or last.letter:
        return False
    values = [face_value(result) for result in (last.results[0], *chosen.found.results)]
    return not any(same(values[0], other, ROUNDING) for other in values[1:])


def _value(each: Marked, plan: Plan) -> Node:
    results = tuple(pieces(each)) if each.found.letter in plan.goal.unknowns else each.found.results
    return plan.goal.gathered(results) if len(results) == 1 else Group("or", results)


def _to_the_keys_figures(value: Node, plan: Plan, ledger: Ledger) -> Node:
    """A key may be rounded further than the student's own sum: 3.2 A, for 12/3.7 = 3.243 A."""
    goal = plan.goal
    if not (ledger.is_open and is_literal(value) and is_literal(goal.answer)) or goal.asked:
        return value
    own = (known.trace.value for known in ledger.known if not known.trace.strays)
    is_own = any(plan.reached(exact) and is_written_as(exact, value) for exact in own)
    is_refused = goal.judge(value).verdict is Verdict.INCORRECT
    if is_own and is_refused and is_finer(value, goal.answer):
        return rounded_to(value, every(Number, goal.answer)[0].figures, None)
    return value


def _states_a_result(each: Marked, reading: Reading, plan: Plan) -> bool:
    """A given that is named or mentioned in passing is not offered, though it may be the answer."""
    line, found = each.line, each.found
    if line.role in (Role.GIVEN, Role.TO_CALCULATE) or not found.results:
        return False
    if not (plan.goal.takes_any_value or found.step is Bearing.STATES):
        return False
    is_factorising = plan.task and plan.task.kind is Kind.FACTOR and plan.goal.unknowns
    if is_factorising and found.step is not Bearing.STATES and not line.is_called_final:
        return False  # the 4 and 5 that they were asked to look for
    if plan.goal.parts > 1 and not plan.goal.parts_in(Group("list", found.results)):
        return found.step is Bearing.STATES
    wants_a_form = plan.task and plan.task.form and not plan.goal.unknowns  # rounded, say
    is_rewritten = wants_a_form and show(found.results[0]) not in map(show, plan.quantities)
    if found.is_given and not (line.label or is_rewritten) and line.role is Role.STEP:
        return (
            has_answers_name(found, plan)
            if found.letter
            else reading.is_sure and len(reading.lines) <= plan.goal.parts
        )
    return not (each.remark is Remark.CHOICE and found.work)


def _uses_most(each: Marked, plan: Plan) -> bool:
    if plan.route or plan.task or not each.found.work:
        return True
    return any(len(trace.leans) > MOST * len(plan.needed) for trace in each.found.firm)
