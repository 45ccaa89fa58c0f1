"""What code tells the student about their work. A model never words a verdict or a badge."""

from core.catalogue import catalogue, say
from core.gate import Aim, Move, Setup
from core.judging.assessment import Doubt
from core.judging.literals import dimension, substituted
from core.judging.reading import chain, last_term, terms_of
from core.judging.reference import Reference
from core.maths.evaluate import free_symbols
from core.maths.show import show
from core.maths.tasks import Kind
from core.maths.tree import Symbol, is_literal
from core.maths.verdict import Judgement, Verdict
from core.messages import Badge, Graph
from core.problem import Source
from core.speaking.situation import Situation
from core.turn.tools import Refusal

EXPLAINED = (Refusal.IS_THE_PROBLEM, Refusal.OTHER_PROBLEM, Refusal.NO_VALUE)


def code(maths: str) -> str:
    return f"`{maths}`"


def title_of(reference: Reference) -> str:
    """An equation or a sum needs no instruction, and so reads the same in every language."""
    task = reference.task if reference.problem.source is Source.EXACT else None
    is_plain = task and task.kind in (Kind.SOLVE, Kind.COMPUTE) and not task.unit
    return show(task.subject) if task and is_plain else reference.problem.title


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
    is_unconfirmed = assessment.doubt in (Doubt.NO_REFERENCE, Doubt.DRAFT_DISAGREES)
    if is_unconfirmed and (assessment.claim or assessment.move is Move.IS_STUCK):
        if assessment.doubt is Doubt.DRAFT_DISAGREES:
            doubt = "draft-disagrees"
        else:
            lines_hold = assessment.claim and assessment.shown and not now.wrong_line
            doubt = "lines-hold" if lines_hold else "unconfirmed"
        might_be_law = sum(bool(dimension(q)) for q in assessment.reference.quantities) > 1
        offer = (
            ""
            if doubt == "draft-disagrees"
            else now.say("verdict.offer-sheet" if might_be_law else "verdict.offer-ta")
        )
        return now.sentences(_wrong_line(now), now.say(f"verdict.{doubt}"), offer)
    return _wrong_line(now)


def badge(now: Situation) -> Badge | None:
    if not (now.receipt and now.receipt.earns):
        return None
    reference, value = now.assessment.reference, now.receipt.value
    problem, work = reference.problem, now.assessment.route or now.receipt.expression
    if problem.source is Source.LAW and reference.formula and reference.asked:
        filled = substituted(reference.formula, reference.givens)
        work = show(chain(Symbol(reference.asked), reference.formula, filled))
    law = problem.law_names.get(now.language) or next(iter(problem.law_names.values()), "")
    against = now.say(f"badge.{problem.source}", title=title_of(reference), law=law)
    return Badge(
        problem.scope,
        value,
        now.say(f"badge.{problem.scope}", value=value),
        " · ".join(filter(None, [work, against])),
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
