"""What code tells the student about their work. A model never words a verdict or a badge."""

from collections.abc import Callable

from core.catalogue import catalogue, say
from core.gate import Aim, Move, Setup
from core.judging.assessment import Doubt
from core.judging.literals import dimension, substituted
from core.judging.reading import chain, last_term, terms_of
from core.maths.evaluate import free_symbols
from core.maths.show import show, show_unit
from core.maths.tree import Call, Symbol, is_literal
from core.maths.verdict import Judgement, Verdict
from core.messages import Badge, Graph
from core.problem import Source
from core.reading.questions import Kind
from core.reading.questions.statistics import STATISTICS
from core.speaking.situation import Situation
from core.turn.tools import Refusal

EXPLAINED = (Refusal.IS_THE_PROBLEM, Refusal.OTHER_PROBLEM, Refusal.NO_VALUE)


def code(maths: str) -> str:
    return f"`{maths}`"


def title_of(now: Situation, mark: Callable[[str], str] = str) -> str:
    """An equation, a sum or calculus needs no words. `mark` sets the maths apart from them."""
    reference = now.assessment.reference
    task = reference.task if reference.problem.source is Source.EXACT else None
    if task is None:
        return mark(reference.problem.title)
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


def is_unconfirmed(now: Situation) -> bool:
    """There is a result or a sum to check, and nothing to hold its method against."""
    assessment = now.assessment
    has_doubt = assessment.doubt in (Doubt.NO_REFERENCE, Doubt.DRAFT_DISAGREES)
    return has_doubt and (assessment.claim is not None or assessment.move is Move.IS_STUCK)


def verdict_line(now: Situation) -> str:
    assessment, receipt = now.assessment, now.receipt
    if now.rule.aim is Aim.WAIT:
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
    if assessment.setup is Setup.UNSOUND and assessment.is_new:
        kind = "step" if assessment.reference.task else "maybe" if assessment.may_be_step else "new"
        line = _wrong_line(now) if "\n" in now.text.strip() else ""
        return now.sentences(now.say(f"turn-round.{kind}"), line)
    return _wrong_line(now) or (_unconfirmed(now) if is_unconfirmed(now) else "")


def badge(now: Situation) -> Badge | None:
    if not (now.receipt and now.receipt.earns):
        return None
    reference, value = now.assessment.reference, now.receipt.value
    problem, work = reference.problem, now.assessment.route or now.receipt.expression
    if problem.source is Source.LAW and reference.formula and reference.asked:
        filled = substituted(reference.formula, reference.givens)
        work = show(chain(Symbol(reference.asked), reference.formula, filled))
    law = problem.law_names.get(now.language) or next(iter(problem.law_names.values()), "")
    against = now.say(f"badge.{problem.source}", title=title_of(now), law=law)
    either = now.say("verdict.or")
    return Badge(
        problem.scope,
        value,
        now.say(f"badge.{problem.scope}", value=value.replace(" or ", either)),
        " · ".join(filter(None, [work.replace(" or ", either), against])),
    )


def graph(now: Situation) -> Graph | None:
    """Of a solved equation's two sides, or of a function that was the answer."""
    reference = now.assessment.reference
    if not (now.earns and reference.task and reference.answer):
        return None
    if len(free_symbols(reference.task.subject)) != 1:
        return None
    if reference.task.kind is Kind.SOLVE:
        sides = terms_of(reference.task.subject)
        marks = tuple(map(show, reference.values))
        return Graph(tuple(map(show, sides)), marks) if len(sides) == 2 and marks else None
    function = last_term(reference.answer)
    is_curve = len(free_symbols(function)) == 1 and not is_literal(function)
    return Graph((show(function),)) if is_curve else None


def _unconfirmed(now: Situation) -> str:
    assessment = now.assessment
    if assessment.doubt is Doubt.DRAFT_DISAGREES:
        return now.say("verdict.draft-disagrees")
    might_be_law = sum(bool(dimension(q)) for q in assessment.reference.quantities) > 1
    offer = "verdict.offer-sheet" if might_be_law else "verdict.offer-ta"
    return now.sentences(
        now.say("verdict.lines-hold" if assessment.adds_up else "verdict.unconfirmed"),
        now.say(offer, ask_someone=now.ask_someone),
    )


def _judged(now: Situation, judgement: Judgement) -> str:
    if judgement.readings:
        readings = now.say("verdict.or").join(map(code, judgement.readings))
        return now.say("verdict.readings", readings=readings)
    is_brief = now.assessment.setup is Setup.NOT_NEEDED or judgement.reason
    alone = "-alone" if is_brief and judgement.verdict is Verdict.INCORRECT else ""
    reason = now.say(f"reason.{judgement.reason}") if judgement.reason else ""
    return now.sentences(now.say(f"verdict.{judgement.verdict}{alone}"), reason)


def _wrong_line(now: Situation) -> str:
    """In words, since a digit might be the answer."""
    line = now.wrong_line
    if line is None:
        return ""
    if "\n" not in now.text.strip():
        return "" if now.verdict is Verdict.INCORRECT else now.say("verdict.wrong-only-line")
    if line > len(catalogue(now.language)["verdict.ordinal"]):
        return now.say("verdict.wrong-late-line", number=line)
    ordinal = say(now.language, "verdict.ordinal", variant=line - 1)
    return now.say("verdict.wrong-line", ordinal=ordinal)
