"""The tutor's teaching when no model speaks: from the catalogue and the course's hints."""

from dataclasses import replace
from typing import assert_never

from core.catalogue import catalogue
from core.cues import Cue
from core.gate import Aim, Calculator, Move, Setup
from core.guard import Watch, objection
from core.judging.assessment import Doubt
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.show import show
from core.maths.tree import Operation, walk
from core.maths.verdict import Verdict
from core.problem import Source
from core.problems.sheet import bundled_laws
from core.reading.questions import Kind, Task
from core.speaking.forward import Help, next_hint
from core.speaking.situation import Situation
from core.speaking.verdicts import code, is_unconfirmed, title_of
from core.turn.variants import a_change

SHORTEST_NAME = 4  # in bytes: "work" and 力 are everyday words


def canned_reply(now: Situation, watch: Watch, is_helped: bool) -> Help:
    """`is_helped`: a hint, a twin or a TA follows, so this need not ask its own question."""
    assessment = now.assessment
    if now.rule.aim is Aim.WAIT or now.starts_pause:
        return Help(now.say("verdict.paused"), now.attempt)
    if now.rule.aim is Aim.ASK_FOR_SETUP:
        return Help(now.say("guide.ask-for-setup"), now.attempt)
    if is_helped:
        return Help("", now.attempt)
    if assessment.move is Move.ASKS and not now.receipt:
        return _conversation(now, watch)
    if now.rule.aim is Aim.GUIDE:
        return _nudge(now, watch, _preface(now))
    return Help(_about_the_work(now, watch), now.attempt)


def canned_suggestions(now: Situation, watch: Watch) -> tuple[str, ...]:
    words = catalogue(now.language)
    if now.earned:
        change = a_change(now.assessment.problem)
        what_if = now.say("suggest.what-if", change=change.latest_change) if change else ""
        is_safe = change and objection(what_if, watch) is None
        return (what_if, *words["suggest.earned"][:2]) if is_safe else words["suggest.earned"]
    if now.rule.calculator is not Calculator.LOCKED and now.assessment.setup is Setup.SOUND:
        return words["suggest.open"]
    return words["suggest.locked" if now.assessment.problem.solution else "suggest.start"]


def _about_the_work(now: Situation, watch: Watch) -> str:
    assessment = now.assessment
    maths = code(assessment.shown)
    may_echo = bool(assessment.shown) and objection(maths, watch) is None
    match now.rule.aim:
        case Aim.TURN_ROUND if assessment.is_new:
            if assessment.may_be_step and not assessment.reference.task:
                return now.say("turn-round.maybe-question")
            if assessment.wrong_dimension:
                return now.say("turn-round.units")
            return _rethink(now)
        case Aim.TURN_ROUND if assessment.move is not Move.WORKS:
            return now.sentences(now.say("turn-round.still"), _rethink(now))
        case Aim.TURN_ROUND | Aim.ASK_FOR_MORE:
            if now.wrong_line:
                return now.say("report.fix")
            if is_unconfirmed(now):
                return ""  # the verdict says what to do
            read = now.say("more.read", maths=maths) if may_echo else ""
            return now.sentences(read, _ask_for_more(now))
        case Aim.AFFIRM | Aim.REPORT if now.receipt or now.refusal:
            return _after_the_calculator(now)
        case Aim.AFFIRM | Aim.REPORT:
            if now.wrong_line:
                return now.say("report.fix")
            if assessment.is_new and not now.attempt.was_opened:
                praise = now.say("affirm.new", maths=maths) if may_echo else now.say("affirm.bare")
            else:
                step = "affirm.step" if assessment.is_new else "affirm.noted"
                praise = now.say(step) if assessment.move is Move.WORKS else ""
            is_stuck = assessment.move is Move.IS_STUCK
            return now.sentences(praise, now.say("affirm.numbers" if is_stuck else "affirm.next"))
        case Aim.GUIDE | Aim.ASK_FOR_SETUP | Aim.WAIT:
            return ""
        case _:
            assert_never(now.rule.aim)


def _rethink(now: Situation) -> str:
    is_algebra = now.assessment.reference.task
    return now.say("turn-round.step-question" if is_algebra else "turn-round.question")


def _ask_for_more(now: Situation) -> str:
    assessment = now.assessment
    if assessment.doubt is Doubt.NO_VALUES:
        return now.say("more.values")
    if assessment.move is not Move.WORKS:
        return now.say("more.unfinished")
    if not assessment.expressions:
        return now.say("more.words")
    return now.say("more.next")


def _after_the_calculator(now: Situation) -> str:
    if now.earns:
        return now.say("report.earned")
    has_reason = now.receipt and now.receipt.judgement and now.receipt.judgement.reason
    if (now.verdict is Verdict.INCORRECT and not has_reason) or now.refusal:
        has_setup = now.assessment.reference.needs_setup and not now.refusal
        return now.say("report.again" if has_setup else "report.again-alone")
    if now.verdict is None:
        return now.say("report.fix" if now.wrong_line else "report.use-it")
    return ""  # the verdict's reason says what to do


def _conversation(now: Situation, watch: Watch) -> Help:
    """The message holds no work."""
    if now.wants(Cue.ABOUT_SETUP):
        text = now.say("guide.about-setup")
    elif now.wants(Cue.ABOUT_CHECKING):
        text = now.say("guide.about-checking")
    elif now.wants(Cue.FAREWELL) and not (
        now.wants(Cue.QUESTION) or (now.is_opening and now.attempt.is_posed)
    ):
        text = now.say("guide.farewell")
    elif now.attempt.is_posed and not now.earned:
        return _nudge(now, watch, _preface(now))
    elif law := _law_named(now):
        text = law
    elif not now.earned and any(work.has_maths for work in now.attempt.work[-2:]):
        return _nudge(now, watch, "")  # a problem told a piece at a time
    elif now.wants(Cue.NEW_PROBLEM):
        text = now.say("opening.waiting")
    elif now.wants(Cue.GREETING):
        text = now.say("guide.greeting")
    else:
        text = now.say("report.earned" if now.earned and len(now.text) < 12 else "guide.concept")
    return Help(text, now.attempt)


def _preface(now: Situation) -> str:
    problem = now.assessment.problem
    if now.assessment.move is Move.IS_STUCK and now.assessment.setup is Setup.NOT_NEEDED:
        return now.say("guide.by-hand")
    if (now.wants(Cue.DEMAND) and not now.is_opening) or now.assessment.move is Move.IS_STUCK:
        return now.say("guide.demand")
    if not now.is_opening:
        return ""
    if problem.changed:
        return now.say("opening.variant", maths=code(problem.changes))
    if problem.source is Source.EXACT:
        return now.say("opening.exact", title=title_of(now, code))
    return now.say("opening.none")


def _nudge(now: Situation, watch: Watch, preface: str) -> Help:
    """The course's next hint, or else the next general one for this kind of problem."""
    if now.assessment.setup is Setup.SOUND and not now.wants(Cue.HINT):
        return Help(
            now.sentences(preface, now.say("report.again" if now.tries else "affirm.next")),
            now.attempt,
        )
    if not now.is_opening and (hint := next_hint(now, watch)):
        return replace(hint, text=now.sentences(preface, hint.text))
    nudged = replace(now.attempt, nudges=now.attempt.nudges + 1)
    return Help(now.sentences(preface, general_hint(now)), nudged)


def general_hint(now: Situation) -> str:
    ladder = catalogue(now.language)[f"ladder.{_kind(now.assessment.reference.task)}"]
    last = now.say("forward.offer-ta", ask_someone=now.ask_someone)
    return [*ladder, last][now.attempt.nudges % (len(ladder) + 1)]


def _kind(task: Task | None) -> str:
    if task is None or task.is_set_up or task.reaction:
        return "story"
    if task.kind is Kind.SOLVE and len(task.unknowns) > 1:
        return "system"
    powers = (p for p in walk(task.subject) if isinstance(p, Operation) and p.operator == "^")
    has_powers = any(free_symbols(power.left) for power in powers)
    return "powers" if task.kind is Kind.SOLVE and has_powers else task.kind


def _law_named(now: Situation) -> str | None:
    """Formulas are not secrets."""
    text = _letters(now.text)
    named = [
        (len(name), law)
        for law in bundled_laws()
        for name in map(_letters, law.names.values())
        if name in text and len(name.encode()) > SHORTEST_NAME
    ]
    if not named:
        return None
    _, law = max(named, key=lambda pair: pair[0])
    return now.say("guide.law", name=law.names[now.language], maths=code(show(parse(law.formula))))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
