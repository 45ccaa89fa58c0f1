"""When the key changes, stored work is marked again: by the ordinary rules, and with no model."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from core.calculator.executor import Executor
from core.catalogue import say
from core.course import Course, Entry
from core.gate import decide
from core.maths.parse import parse
from core.maths.verdict import Verdict
from core.messages import Address, KeyChange, Layer, Reply, Scope
from core.ports import NO_MODELS, Pool, TooHeavy
from core.problem import Problem, Source
from core.problems.plan import plan_of
from core.problems.variants import variant
from core.speaking.situation import Situation
from core.speaking.verdicts import badge
from core.staff import mirroring
from core.staff.actions import BY_STAFF
from core.staff.desk import Flag
from core.teaching.versions import edition_of
from core.thread import Attempt, Standing, Thread, Turn, Work
from core.turn import answer_key
from core.turn.hearing import with_reaction
from core.turn.jobs import read_again
from core.turn.state import TurnState
from core.turn.study import Study

ANSWERED_BY_A_BADGE = (Flag.KEY_DISPUTED, Flag.OUT_OF_TRIES)


@dataclass(frozen=True, slots=True)
class OldBadge:
    """A badge for a value that the key now rejects. Staff decide whether it stays."""

    thread: Address  # which names the student
    value: str


@dataclass(frozen=True, slots=True)
class _Earning:
    """The first message of an attempt that earns the badge under today's key."""

    now: Situation
    work: Work
    at: float
    mistakes: Counter[str]  # those before it that are still mistakes


def marked_by(entry: Entry) -> str:
    """Stands for all that a mark depends on."""
    parts = entry.answer, entry.solution, sorted(entry.givens.items()), entry.question
    return sha256(repr((*parts, entry.form, entry.tolerance)).encode()).hexdigest()[:16]


def attempts_on(thread: Thread, problems: Sequence[str]) -> list[Attempt]:
    attempts = [*thread.set_aside, *filter(None, [thread.attempt])]
    return [a for a in attempts if a.problem.source is Source.KEY and a.problem.id in problems]


def as_it_now_stands(entry: Entry, worked: Problem | None) -> Problem | None:
    """A job for the pool. A student's own numbers stay; None if the key has no answer for them."""
    problem = Problem.from_entry(entry)
    if not (worked and worked.varied_from):
        return None if entry.vary and not worked else problem
    own = {x: parse(value) for x, value in worked.givens.items() if x in problem.givens}
    found = variant(problem, own)
    return found and replace(found, text=worked.text, changed=(), varied_from=edition_of(entry))


def is_rejected(entry: Entry, worked: Problem | None, value: str) -> bool:
    """A job for the pool. `worked` is the problem as the student had it, if that is still kept."""
    problem = as_it_now_stands(entry, worked)
    return problem is not None and plan_of(problem).goal.check(value).verdict is not Verdict.CORRECT


async def marked_again(state: TurnState, change: KeyChange, pool: Pool) -> Turn:
    """It can only help: no badge is taken and no try is added. Doing it twice changes nothing."""
    replies: list[Reply] = []
    remarks = []
    for attempt in attempts_on(state.thread, change.problems):
        try:
            earning = await _first_earning(state, attempt, pool)
        except TooHeavy:
            state.trail.add("not_marked_again", problem=attempt.problem.id, cause="too heavy")
            continue
        if earning is None:
            continue
        title = attempt.problem.title
        reply = await _told(state.thread, earning, f"reply-{change.id}-{len(replies)}", pool)
        state = replace(
            state,
            thread=_with_badge(state.thread, attempt, earning, reply),
            changed=state.changed | {attempt.problem.id: _forgiven(state.standings, earning)},
        )
        replies.append(reply)
        remarks.append(say(state.course.language, "re-marked.note", title=title))
    return state.unprompted(tuple(replies), " ".join(remarks))


async def _first_earning(state: TurnState, stored: Attempt, pool: Pool) -> _Earning | None:
    """Each message meets the gate as it would have, so a pause still stops a run of guesses."""
    course, trail = state.whole_course, replace(state.trail, events=[])
    if (attempt := await _afresh(course, state.thread, stored, pool)) is None:
        return None
    study = Study(course, NO_MODELS, pool, None, trail)
    tries, paused_until, mistakes = 0, 0.0, Counter[str]()
    standing = state.standings.get(stored.problem.id)
    for work in stored.work:
        trail.events.clear()
        at = work.at or (standing.at if standing else 0) or trail.at  # format 1 kept no times
        reading = await pool.run(read_again, work, attempt)
        attempt = replace(attempt, work=(*attempt.work, replace(work, reading=reading)))
        attempt, assessment = await study.mark(attempt, reading, is_stored=True)
        trail.add("read", **assessment.summary())
        rule = decide(assessment.setup, assessment.move, paused=paused_until > at)
        executor = Executor(pool, assessment, rule, trail)
        await executor.run_for_the_gate()
        now = Situation(
            *(assessment, rule, attempt, work.text, reading, state.thread.language, trail.turn),
            is_opening=False,
            earlier_tries=tries,
            limits=course.tries,
            can_call_staff=state.can_call_staff,
            receipt=executor.receipt,
        )
        if now.earned and now.earned.value == stored.withdrawn:
            return None
        if now.earns:
            state.trail.events.extend(trail.events)
            return _Earning(now, work, at, mistakes)
        tries = now.tries
        paused_until = at + 60 * course.tries.pause_minutes if now.starts_pause else paused_until
        mistakes.update(filter(None, [mirroring.mistake(now)]))
        claim = assessment.claim or assessment.unsure_claim or attempt.last_claim
        attempt = replace(attempt, last_claim=claim)
    return None


async def _afresh(course: Course, thread: Thread, stored: Attempt, pool: Pool) -> Attempt | None:
    """The problem as it is today, with no work. None if it is gone, or their badge still holds."""
    entry = next((each for each in course.problems if each.id == stored.problem.id), None)
    if entry is None:
        return None
    if (problem := await pool.run(as_it_now_stands, entry, stored.problem)) is None:
        return None
    if (held := stored.earned) and (
        held.tool == BY_STAFF or not await pool.run(is_rejected, entry, stored.problem, held.value)
    ):
        return None
    earlier = answer_key.earlier_answers(course, replace(thread, attempt=stored))
    problem = replace(problem, earlier=earlier)
    return Attempt(problem, is_posed=True, opened_by_staff=stored.opened_by_staff)


async def _told(thread: Thread, earning: _Earning, id: str, pool: Pool) -> Reply:
    problem = earning.now.attempt.problem
    posts = [seen.post for seen in thread.seen if seen.post.id in earning.work.posts]
    return Reply(
        id,
        say(thread.language, "re-marked.told", title=problem.title),
        thread.language,
        Layer.VERIFICATION,
        verdict=Verdict.CORRECT,
        problem_id=problem.entry_id,
        calculation_used=True,
        badge=await pool.run(badge, earning.now),
        react_to=posts[-1] if posts else None,
    )


def _with_badge(thread: Thread, old: Attempt, earning: _Earning, reply: Reply) -> Thread:
    marked = earning.now.attempt
    new = replace(old, problem=marked.problem, ledger=marked.ledger, earned=earning.now.receipt)
    if reply.react_to:
        thread = with_reaction(thread, reply.react_to, Scope.ANSWER)
    if old is not thread.attempt:
        return replace(thread, set_aside=tuple(new if a is old else a for a in thread.set_aside))
    flags = tuple(flag for flag in thread.flags if flag not in ANSWERED_BY_A_BADGE)
    since = thread.waiting_since if flags else 0
    return replace(thread, attempt=new, query=None, flags=flags, waiting_since=since)


def _forgiven(standings: Mapping[str, Standing], earning: _Earning) -> Standing:
    problem = earning.now.attempt.problem
    standing = standings.get(problem.id, Standing(problem.title, at=earning.at))
    value = earning.now.receipt.value if earning.now.receipt else ""
    at = min(earning.at, standing.badge_time or earning.at)
    return replace(
        standing.with_badge(None).with_badge(Scope.ANSWER, at, value),
        tries=min(standing.tries, earning.now.tries),
        mistakes=dict(Counter(standing.mistakes) & earning.mistakes),
        paused_until=0,
        layer=Layer.VERIFICATION,
    )
