"""What code tells the student about their work. A model never words a verdict or a badge."""

from collections.abc import Callable

from core.calculator.tools import Refusal
from core.catalogue import catalogue, say
from core.display.clipping import clip
from core.gate import Aim, Setup
from core.goals.goal import Needs
from core.marking.marks import Remark
from core.maths.evaluate import free_symbols
from core.maths.literals import dimension
from core.maths.show import show, show_unit
from core.maths.solving.task import Kind
from core.maths.solving.topics.numbers import STATISTICS
from core.maths.tree import Call, Symbol, chain, is_literal, last_term, substituted, terms_of
from core.maths.verdict import Judgement, Verdict
from core.messages import Badge, Graph, Mark, Scope
from core.problem import Source
from core.problems.plan import plan_of
from core.speaking.help import code
from core.speaking.situation import Situation

MAX_QUOTE = 80
EXPLAINED = (Refusal.IS_THE_PROBLEM, Refusal.OTHER_PROBLEM, Refusal.NO_VALUE)


def title_of(now: Situation, mark: Callable[[str], str] = str) -> str:
    """An equation, a sum or calculus needs no words. `mark` sets the maths apart from them."""
    plan = plan_of(now.assessment.problem)
    task = plan.task if plan.problem.source is Source.EXACT else None
    if task is None:
        return (
            plan.problem.title if plan.problem.source is Source.EXACT else mark(plan.problem.title)
        )
    if not task.is_plain:
        return task.stated(now.language)
    maths = mark(show(task.subject))
    match task.kind, task.subject:
        case Kind.COMPUTE, _ if task.unit:
            return now.say("title.convert", maths=maths, unit=mark(show_unit(task.unit)))
        case Kind.COMPUTE, Call(name, data) if name in STATISTICS:
            return now.say(f"title.{name}", maths=mark(", ".join(map(show, data))))
        case Kind.SOLVE, subject if free_symbols(subject) != task.unknowns:
            return now.say("title.rearrange", maths=maths, letter=mark(min(task.unknowns)))
        case Kind.EXPAND | Kind.FACTOR | Kind.SIMPLIFY, _:
            return now.say(f"title.{task.kind}", maths=maths)
    return maths


def verdict_line(now: Situation) -> str:
    assessment, receipt = now.assessment, now.receipt
    if now.is_paused:
        return ""
    if receipt and receipt.judgement:
        return now.sentences(_judged(now, receipt.judgement), _wrong_line(now))
    if receipt:
        calculation = code(f"{receipt.expression} = {receipt.value}")
        return now.sentences(
            now.say("verdict.calculated", calculation=calculation), _wrong_line(now)
        )
    if now.refusal is Refusal.TIMEOUT:
        return now.say("notice.too-heavy")
    if now.rule.aim is Aim.REPORT and now.refusal in EXPLAINED:
        return now.say(f"refusal.{now.refusal}")
    match now.remark:
        case Remark.MISSES | Remark.BREAKS:
            return now.sentences(now.say(f"remark.{now.remark}"), _wrong_line(now))
        case Remark.SLIP | None:
            return _wrong_line(now) or _slip(now)
        case Remark.DISAGREES if now.attempt.drafts_agree and not now.attempt.was_questioned:
            line = assessment.ledger.parted or assessment.work or now.marks[-1].quote
            return now.say("remark.parts", line=code(clip(line.replace("`", ""), MAX_QUOTE)))
        case Remark.GUESS if plan_of(assessment.problem).goal.needs is Needs.A_REASON:
            return now.say("remark.no-reason")
        case Remark.UNCONFIRMED:
            return _unconfirmed(now)
    return now.say(f"remark.{now.remark}")


def badge(now: Situation) -> Badge | None:
    if not (now.receipt and now.receipt.earns):
        return None
    plan, value = plan_of(now.assessment.problem), now.receipt.value
    problem, work = plan.problem, now.receipt.expression or now.assessment.work
    if problem.source is Source.LAW and plan.formula and plan.asked:
        filled = substituted(plan.formula, plan.givens)
        work = show(chain(Symbol(plan.asked), plan.formula, filled))
    law = problem.law_names.get(now.language) or next(iter(problem.law_names.values()), "")
    against = now.say(
        f"badge.{problem.basis}", title=title_of(now), law=law, original=problem.twin_of
    )
    if plan.goal.needs is Needs.A_REASON:
        against = f"{against} · {now.say('badge.reason')}"
    either = now.say("verdict.or")
    return Badge(
        problem.scope,
        value,
        now.say(f"badge.{problem.scope}", value=value.replace(" or ", either)),
        " · ".join(filter(None, [work.replace(" or ", either), against])),
    )


def graph(now: Situation) -> Graph | None:
    """Of a solved equation's two sides, or of a function that was the answer."""
    plan = plan_of(now.assessment.problem)
    if not (now.earns and plan.task and plan.goal.takes_any_value):
        return None
    if len(free_symbols(plan.task.subject)) != 1:
        return None
    if plan.task.kind is Kind.SOLVE:
        sides = terms_of(plan.task.subject)
        marks = tuple(map(show, plan.goal.targets))
        return Graph(tuple(map(show, sides)), marks) if len(sides) == 2 and marks else None
    function = last_term(plan.goal.answer)
    is_curve = len(free_symbols(function)) == 1 and not is_literal(function)
    return Graph((show(function),)) if is_curve else None


def _unconfirmed(now: Situation) -> str:
    quantities = plan_of(now.assessment.problem).quantities
    might_be_law = sum(bool(dimension(quantity)) for quantity in quantities) > 1
    offer = "verdict.offer-sheet" if might_be_law else "verdict.offer-ta"
    return now.sentences(now.say("remark.unconfirmed"), now.say(offer, ask_someone=now.ask_someone))


def _judged(now: Situation, judgement: Judgement) -> str:
    if judgement.readings:
        readings = now.say("verdict.or").join(map(code, judgement.readings))
        return now.say("verdict.readings", readings=readings)
    is_brief = now.assessment.setup is Setup.NOT_NEEDED or judgement.reason
    alone = "-alone" if is_brief and judgement.verdict is Verdict.INCORRECT else ""
    if judgement.verdict is Verdict.CORRECT and now.assessment.problem.scope is Scope.CALCULATION:
        return now.say("verdict.holds")  # no key says that it is right
    reason = (
        now.say(f"reason.{judgement.reason}", about=judgement.about) if judgement.reason else ""
    )
    return now.sentences(now.say(f"verdict.{judgement.verdict}{alone}"), reason)


def _slip(now: Situation) -> str:
    """In the student's own words, so that nothing is put into symbols for them."""
    wrong = [line.quote for line in now.marks if line.mark is Mark.WRONG and now.wrong_line]
    quote = clip(wrong[0].replace("`", ""), MAX_QUOTE) if wrong else ""
    return quote and now.say("remark.slip", line=code(quote))


def _wrong_line(now: Situation) -> str:
    """In words, since a digit might be the answer. Nobody counts blank lines."""
    if now.wrong_line is None or "\n" not in now.text.strip():
        return ""
    line = sum(bool(row.strip()) for row in now.text.split("\n")[: now.wrong_line]) or 1
    if line > len(catalogue(now.language)["verdict.ordinal"]):
        return now.say("verdict.wrong-late-line", number=line)
    ordinal = say(now.language, "verdict.ordinal", variant=line - 1)
    return now.say("verdict.wrong-line", ordinal=ordinal)
