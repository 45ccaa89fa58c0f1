"""The two times that the tutor sets a problem: for practice, and when its numbers have changed."""

import asyncio
from contextlib import suppress
from dataclasses import asdict, replace

from core.catalogue import say
from core.messages import Button
from core.ports import Pool, TooHeavy
from core.problem import Problem
from core.problems.matching.renumbered import numbers_in
from core.reading.intents import has_intent
from core.reading.reading import Intent, Reading
from core.teaching.practice import Practised, choices, records
from core.teaching.versions import practice_twin, seed_for
from core.thread import Attempt, Work
from core.turn import answer_key
from core.turn.own_numbers import OwnKey
from core.turn.state import TurnState

MOST_TRIED = 5  # problems that are searched for a twin in one turn


async def with_problem_set(state: TurnState, pool: Pool) -> TurnState | None:
    """None if the student asks for practice, and there is nothing to set."""
    heard, attempt = state.heard, state.thread.attempt
    key = OwnKey(state.course, state.thread, pool)
    is_typed = not heard.is_edit and has_intent(Intent.PRACTICE, heard.text)
    if not (is_typed or heard.button is Button.PRACTICE):
        return await _with_own_numbers(state, key)
    was_helped = attempt and attempt.is_open and state.standing.was_helped
    if was_helped and has_intent(Intent.MORE, heard.text):
        return await _with_own_numbers(
            replace(state, heard=replace(heard, button=Button.HINT)), key
        )
    return await _with_practice(replace(state, heard=replace(heard, button=Button.PRACTICE)), key)


def set_by_the_tutor(problem: Problem) -> Attempt:
    """The empty work stands for the message that poses a problem, so no edit takes it away."""
    return Attempt(problem, (Work("", reading=Reading()),), is_posed=True)


async def _with_practice(state: TurnState, key: OwnKey) -> TurnState | None:
    """A twin if there is one, or else a problem of the course that they have yet to solve."""
    course, standings, attempt = state.course, state.standings, state.thread.attempt
    ranked = await asyncio.to_thread(choices, course, standings, state.trail.at)

    def unsolved(record: Practised) -> bool:
        return not (record.is_solved or (attempt and attempt.problem.id == record.id))

    for choice in ranked[:MOST_TRIED]:
        record = choice.record
        if twin := await _twin(state, key, record):
            return _setting(state, twin, choice.reason, topic=record.topic)
        if record.entry and unsolved(record):
            return _setting(state, await key.problem(record.entry), "unsolved")
    for record in sorted(records(course, standings), key=lambda record: record.seen_at):
        if record.entry and unsolved(record):
            return _setting(state, await key.problem(record.entry), "unsolved")
    return None


async def _twin(state: TurnState, key: OwnKey, record: Practised) -> Problem | None:
    problem = await key.problem(record.entry) if record.entry else record.kept
    assert problem is not None
    if (kept := record.kept) and (kept.text, kept.answer) == (problem.text, problem.answer):
        # A draft may have found the method.
        problem = problem if problem.solution or problem.image else kept
    seed = seed_for(state.course, record.id, state.thread.address.student.id)
    with suppress(TooHeavy):
        return await key.pool.run(
            practice_twin, problem, f"{seed}\n{len(record.standings)}", frozenset(state.standings)
        )
    return None


async def _with_own_numbers(state: TurnState, key: OwnKey) -> TurnState:
    """A corrected entry is varied afresh. Work on numbers that have gone is never marked."""
    course, old = state.course, state.thread.attempt
    if not (old and old.is_open and (old.problem.varied_from or course.has_varied_problems)):
        return state
    thread = await asyncio.to_thread(answer_key.up_to_date, course, state.thread)
    attempt, entry = thread.attempt, answer_key.entry_of(course, thread.attempt)
    if not (attempt and entry) or attempt.problem.varied_from or attempt.problem.changed:
        return state
    own = await key.problem(entry)
    if not (own.varied_from or old.problem.varied_from):
        return state
    if numbers_in(own.text) == numbers_in(old.problem.text):
        return replace(state, thread=replace(thread, attempt=replace(attempt, problem=own)))
    return _setting(replace(state, thread=replace(thread, attempt=None)), own, "renumbered")


def _setting(state: TurnState, problem: Problem, reason: str, **slots: str) -> TurnState:
    state.trail.add("problem_set", reason=reason, problem=asdict(problem))
    preface = say(state.thread.language, f"practice.{reason}", variant=state.trail.turn, **slots)
    heard = replace(state.heard, is_evidence=False, sets=set_by_the_tutor(problem))
    return replace(state, heard=heard, preface=preface)
