"""Everything that code contributes to a reply."""

from dataclasses import dataclass, replace

from core.gate import Aim, Calculator, Move, Setup
from core.guard import Watch, objection, says_something
from core.marking.marks import Remark
from core.maths.verdict import Verdict
from core.messages import Badge, Graph, Mark
from core.problem import Problem, Source
from core.problems.plan import plan_of
from core.problems.variants import a_change
from core.reading.reading import Intent
from core.speaking.briefing import note
from core.speaking.canned import another_way, canned_reply, canned_suggestions, general_hint
from core.speaking.explanation import explanation
from core.speaking.forward import way_forward
from core.speaking.help import Help, code
from core.speaking.situation import Situation
from core.speaking.verdicts import badge, graph, title_of, verdict_line
from core.teaching.misconceptions import Misconception, recognise, suspect, was_a_step


@dataclass(frozen=True, slots=True)
class Script:
    lead: str  # said first, whoever speaks
    canned: Help  # said unless a model speaks
    help: Help | None  # said next, whoever speaks
    query: str  # said last, above its buttons
    suggestions: tuple[str, ...]
    badge: Badge | None
    graph: Graph | None
    watch: Watch
    note: str
    is_fixed: bool  # a model has nothing to add
    follow_up: Problem | None  # the variant that is suggested after a badge
    unsolved: Problem | None  # whose steps are the student's to take
    question: str  # added if a model should have asked one and did not
    misconception: Misconception | None
    clears_suspicion: bool  # the sum that was asked about has turned out to be a step


def write_script(now: Situation) -> Script:
    follow_up = a_change(now.assessment.problem) if now.earned else None
    watch = _watch(now, follow_up)
    if now.verdict is Verdict.INCORRECT and not now.earned:
        found = recognise(now.assessment, now.attempt, now.reading, now.language, watch)
        now = replace(now, misconception=found)
    elif now.verdict is None and now.marks and not now.earned:
        found = suspect(now.assessment, now.attempt, now.reading, now.language, watch)
        now = replace(now, misconception=found)
    suspicion = now.attempt.open_suspicion
    help = way_forward(now, watch)
    lead = "\n\n".join(filter(None, [_statement(now), verdict_line(now)]))
    query = _query(now)
    is_open = now.attempt.is_posed and not now.earned
    needs_question = now.rule.aim is Aim.GUIDE and is_open and not (help or query or now.remark)
    # A right and a wrong guess must get the very same words.
    is_guess = now.remark is Remark.GUESS or (now.remark is Remark.STRAY and now.reading.is_sure)
    taught = explanation(now, watch)
    canned = canned_reply(now, watch, taught, is_helped=help is not None)
    if (
        is_open
        and not (help or query or now.is_opening)
        and (canned.text or lead).endswith(now.last_question or "\0")
    ):
        canned = another_way(now, watch).after(taught.text if taught else "")  # never twice
    below = "\n".join(filter(None, [help.text if help else "", query]))
    return Script(
        lead,
        canned,
        help,
        query,
        canned_suggestions(now, watch),
        badge(now),
        graph(now),
        watch,
        note(now, watch, taught, lead, below, follow_up),
        is_guess
        or now.is_paused
        or now.starts_pause
        or bool(now.unplaced or (help and not now.text)),
        follow_up if now.earns else None,
        now.assessment.problem if is_open else None,
        general_hint(now) if needs_question else "",
        now.misconception,
        bool(suspicion and was_a_step(suspicion, now.assessment, now.reading)),
    )


def _watch(now: Situation, follow_up: Problem | None) -> Watch:
    assessment = now.assessment
    secrets = list(assessment.other_secrets)
    if now.earned:  # the same answer may stand in the key under other words
        secrets = [s for s in secrets if objection(now.earned.value, Watch((s,))) is None]
        secrets += [follow_up.secret] if follow_up else []
    elif assessment.problem.answer:
        secrets.append(assessment.problem.secret)
    marks = {each.mark for each in now.marks}
    is_step = bool(marks) and marks <= {Mark.RIGHT, Mark.ADDS_UP} and not (now.remark or now.query)
    moves_on = is_step or (not marks and any(map(now.wants, (Intent.METHOD, Intent.IDEA))))
    stands = bool(now.attempt.last_claim or assessment.setup is Setup.UNSOUND) and not moves_on
    is_doubtful = assessment.move is Move.CLAIMS or stands or (bool(marks) and not is_step)
    is_idea = not marks and assessment.move is not Move.CLAIMS and says_something(now.text)
    right = {each.quote for each in now.marks if each.mark is Mark.RIGHT}
    right -= {each.quote for each in now.marks if each.mark is not Mark.RIGHT}
    return Watch(
        tuple(secrets),
        tuple(work.text for work in now.attempt.work),
        claim_unconfirmed=is_doubtful and not now.earned,
        is_locked=now.rule.calculator is Calculator.LOCKED,
        may_assent=is_idea,
        problem=assessment.problem.text,
        confirmed=tuple(line.maths for line in now.reading.lines if line.quote in right),
    )


def _statement(now: Situation) -> str:
    """The tutor says which problem it has taken up, and shows one that was only named."""
    problem = now.assessment.problem
    if not now.is_opening or now.earns:
        return ""
    if problem.changed:
        return now.say("opening.variant", maths=code(problem.changes))
    if problem.varied_from or (problem.twin_of and problem.source is not Source.EXACT):
        key = "opening.varied" if problem.varied_from else "opening.practice"
        return now.say(key, title=problem.title, text=problem.text)
    if problem.entry_id:
        is_pasted = len(now.text) >= len(problem.text) / 2
        key = "opening.keyed" if is_pasted and not _is_named(now) else "opening.stated"
        return now.say(key, title=problem.title, text=problem.text)
    if problem.source is Source.EXACT:
        task = plan_of(problem).task
        key = "opening.exact" if task and task.is_plain else "opening.worded"
        return now.say(key, title=title_of(now, code).rstrip(".。"))
    return ""


def _is_named(now: Situation) -> bool:
    return now.assessment.problem.title.casefold() in now.text.casefold()


def _query(now: Situation) -> str:
    if now.query is None:
        return ""
    meant = now.near_match or now.next_part
    slots = {"title": meant.title, "text": meant.text} if meant else {}
    return now.say(f"doubt.{now.query.doubt}", **slots)
