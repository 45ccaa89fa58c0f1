"""The tutor's teaching when no model speaks: from the catalogue and the course's hints."""

from dataclasses import replace

from core.catalogue import catalogue
from core.gate import Calculator, Move, Setup
from core.guard import Watch, objection
from core.marking.marks import Remark
from core.maths.evaluate import free_symbols
from core.maths.parse import parse
from core.maths.solving.task import Kind, Task
from core.maths.tree import Operation, walk
from core.maths.verdict import Verdict
from core.messages import Mark
from core.problems.laws import uses_in
from core.problems.plan import plan_of
from core.problems.sheet import bundled_laws
from core.problems.variants import a_change
from core.reading.reading import Intent
from core.speaking.explanation import Explanation
from core.speaking.help import Help, code
from core.speaking.hints import next_hint
from core.speaking.situation import Situation


def canned_reply(now: Situation, watch: Watch, taught: Explanation | None, is_helped: bool) -> Help:
    """`is_helped`: a hint, a twin or a TA follows, so this need not ask its own question."""
    if now.is_paused or now.starts_pause:
        return Help(now.say("verdict.paused"))
    if (found := now.misconception) and found.question and not taught:
        if not found.suspicion:
            return Help(found.question)
        question = now.say("suspicion.ask", question=found.question)
        return Help(now.sentences(_confirmation(now, watch), question))
    if now.receipt or now.refusal:
        return Help("" if is_helped else _after_the_calculator(now))
    is_work = now.assessment.move in (Move.WORKS, Move.CLAIMS) or now.assessment.work
    if is_work and (now.marks or not taught):  # "how do I divide fractions" is no method
        said = Help(now.sentences(_confirmation(now, watch), "" if is_helped else _next(now)))
    elif is_helped:
        said = Help("")
    elif taught and taught.is_found:
        has_problem = now.attempt.is_open and now.attempt.problem.has_numbers
        said = Help(now.say("teach.back" if has_problem else "teach.try"))
    elif taught:
        said = another_way(now, watch) if now.attempt.is_open else Help(now.say("guide.concept"))
    else:
        said = _conversation(now, watch)
    return said.after(taught.text) if taught else said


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


def _confirmation(now: Situation, watch: Watch) -> str:
    assessment, marks = now.assessment, {each.mark for each in now.marks}
    if now.remark or not marks <= {Mark.RIGHT, Mark.ADDS_UP} or not marks:
        return ""
    if assessment.setup is Setup.SOUND and not now.attempt.was_opened:
        maths = code(assessment.ledger.shown)
        may_echo = assessment.ledger.shown and objection(maths, watch) is None
        return now.say("affirm.new", maths=maths) if may_echo else now.say("affirm.bare")
    return now.say("affirm.step" if marks == {Mark.RIGHT} else "affirm.adds-up")


def _next(now: Situation) -> str:
    """The question that a reply about some work ends on."""
    assessment = now.assessment
    match now.remark:
        case Remark.SLIP:
            return now.say("report.fix")
        case Remark.BREAKS | Remark.MISSES:
            is_algebra = plan_of(assessment.problem).task and now.remark is Remark.BREAKS
            return now.say("turn-round.step-question" if is_algebra else "turn-round.question")
        case Remark.RESTATES:
            return general_hint(now)
        case Remark():
            return ""  # the remark says what to do
    if now.query:
        return ""
    if assessment.ledger.found and {each.mark for each in now.marks} == {Mark.RIGHT}:
        return now.say("more.next-part")
    if assessment.setup is Setup.SOUND:
        return now.say("affirm.numbers" if assessment.move is Move.IS_STUCK else "affirm.next")
    if assessment.move is Move.IS_STUCK:
        return now.say("guide.by-hand" if assessment.setup is Setup.NOT_NEEDED else "more.locked")
    if now.wants(Intent.REASON):
        return now.say("more.reason")
    if not now.marks:
        return now.say("more.words")
    is_unplanned = assessment.work and not assessment.problem.answer
    if is_unplanned and uses_in(parse(assessment.work), bundled_laws()):
        return now.say("more.values")
    return now.say("more.unread" if now.marks[-1].mark is Mark.UNREAD else "more.next")


def _after_the_calculator(now: Situation) -> str:
    if now.earns:
        return now.say("report.earned")
    has_reason = now.receipt and now.receipt.judgement and now.receipt.judgement.reason
    if (now.verdict is Verdict.INCORRECT and not has_reason) or now.refusal:
        has_setup = now.assessment.setup is Setup.SOUND and not now.refusal
        return now.say("report.again" if has_setup else "report.again-alone")
    if now.verdict is None:
        return now.say("report.fix" if now.wrong_line else "report.use-it")
    return ""  # the verdict's reason says what to do


def _conversation(now: Situation, watch: Watch) -> Help:
    """The message holds no work."""
    if now.unplaced:
        return Help("")
    if now.wants(Intent.ABOUT_SETUP):
        text = now.say("guide.about-setup")
    elif now.wants(Intent.ABOUT_CHECKING):
        text = now.say("guide.about-checking")
    elif now.wants(Intent.FAREWELL) and not (
        now.wants(Intent.QUESTION) or (now.is_opening and now.attempt.is_posed)
    ):
        text = now.say("guide.farewell")
    elif now.wants(Intent.NEW_PROBLEM) and not (now.is_opening and now.attempt.is_posed):
        text = now.say("opening.waiting")
    elif now.attempt.is_open:
        return _nudge(now, watch, _preface(now))
    elif not now.earned and any(work.has_maths for work in now.attempt.work[-2:]):
        return _nudge(now, watch, "")  # a problem told a piece at a time
    elif now.wants(Intent.GREETING):
        text = now.say("guide.greeting")
    else:
        text = now.say("report.earned" if now.earned and len(now.text) < 12 else "guide.concept")
    return Help(text)


def _preface(now: Situation) -> str:
    is_stuck = now.assessment.move is Move.IS_STUCK
    if is_stuck and now.assessment.setup is not Setup.MISSING:
        is_open = now.assessment.setup is Setup.SOUND
        return "" if is_open else now.say("guide.by-hand")
    return (
        now.say("guide.demand")
        if is_stuck or (now.wants(Intent.DEMAND) and not now.is_opening)
        else ""
    )


def _nudge(now: Situation, watch: Watch, preface: str) -> Help:
    """The course's next hint, or else the next general one for this kind of problem."""
    if now.assessment.setup is Setup.SOUND and not now.wants(Intent.HINT):
        key = "report.again" if now.tries else "affirm.next"
        is_stuck = now.assessment.move is Move.IS_STUCK
        return Help(now.sentences(preface, now.say("affirm.numbers" if is_stuck else key)))
    if now.wants(Intent.NO):
        return Help(now.say("more.next"))
    if not now.is_opening and (hint := next_hint(now, watch)):
        return replace(hint, text=now.sentences(preface, hint.text))
    return Help(now.sentences(preface, general_hint(now)), is_nudge=True)


def another_way(now: Situation, watch: Watch) -> Help:
    hint = None if now.is_paused else next_hint(now, watch)
    return hint or Help(general_hint(now), is_nudge=True)


def general_hint(now: Situation) -> str:
    plan = plan_of(now.assessment.problem)
    ladder = catalogue(now.language)[f"ladder.{plan.goal.ladder or _kind(plan.task)}"]
    last = now.say("forward.offer-ta", ask_someone=now.ask_someone)
    if now.attempt.hinted and (plan.facts or plan.task):  # these would be vaguer than those
        return now.say("forward.hints-spent", ask_someone=now.ask_someone)
    return [*ladder, last][now.attempt.nudges % (len(ladder) + 1)]


def _kind(task: Task | None) -> str:
    if task is None or task.is_set_up:
        return "story"
    if task.kind is Kind.SOLVE and len(task.unknowns) > 1:
        return "system"
    powers = (p for p in walk(task.subject) if isinstance(p, Operation) and p.operator == "^")
    has_powers = any(free_symbols(power.left) for power in powers)
    return "powers" if task.kind is Kind.SOLVE and has_powers else task.kind
