"""Whether a model does the student's work for them, rightly or wrongly."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from core.guard import cues
from core.guard.mentions import Mention, fragments, mentions
from core.guard.numbers import numbers_in
from core.guard.setting_up import sets_up
from core.guard.watch import Objection, Watch
from core.maths.computing.arithmetic import Size
from core.maths.evaluate import free_symbols
from core.maths.forms import is_retyped
from core.maths.tree import Node, Relation, is_literal
from core.maths.working.following import follows
from core.problems.plan import Plan
from core.reading.questions import Kind, Task


def overstep(reply: str, plan: Plan, watch: Watch) -> Objection | None:
    """For a model's reply on an open problem. A teacher's hint and a twin may do more."""
    task, said = plan.task, watch.student_said
    # The calculator opens on a sound set-up, and after that there is none to hand over.
    needs_setup = watch.is_locked and (task is None or task.is_set_up)
    is_step = task and _takes_a_step(reply, task, (plan.problem.text, *said))
    if is_step or (needs_setup and sets_up(reply, plan, said)):
        return Objection.TAKES_A_STEP
    is_invented = _invents_an_answer(reply, plan.problem.text, task, said)
    return Objection.INVENTS_ANSWER if is_invented else None


def _takes_a_step(reply: str, task: Task, said: Sequence[str]) -> bool:
    """A line of the solution that the student has not written is their set-up, handed over."""
    if task.kind is not Kind.SOLVE:
        return False
    is_example = cues.has(reply, "example")

    def is_theirs(line: Node) -> bool:
        written = (f.node for message in said for f in fragments(message, task.unknowns))
        owned = chain([task.subject], written)
        return any(is_retyped(replace(task, subject=own), line) for own in owned)

    return any(
        isinstance(line, Relation)
        and free_symbols(line) & task.unknowns
        and free_symbols(line) <= free_symbols(task.subject)  # a formula has letters of its own
        and not is_theirs(line)
        and (follows(task.subject, line) or (not is_example and _is_made_from(task.subject, line)))
        for line in (fragment.node for fragment in fragments(reply, task.unknowns))
    )


def _is_made_from(subject: Node, line: Node) -> bool:
    """A false step keeps half of its numbers from the problem. An example brings its own."""
    given, used = ({n.value for n in numbers_in(node)} - {0} for node in (subject, line))
    return len(used) > 1 and 2 * len(used & given) >= len(used)


def _invents_an_answer(reply: str, problem: str, task: Task | None, said: Sequence[str]) -> bool:
    """A wrong answer is no leak, but a student would believe it."""
    if not _numbers(reply):
        return False
    givens = _numbers(problem)
    new = _numbers(reply) - givens.union(*map(_numbers, said))
    if len(new) != 1:  # an example brings numbers of its own
        return False

    def is_presented(value: Mention, sentence: str) -> bool:
        unknowns = task.unknowns if task else frozenset()
        sums_up = len(givens) > 1 and givens <= _numbers(sentence)
        is_about_it = sums_up or not unknowns.isdisjoint(cues.words(value.before))
        is_result = is_about_it and "?" not in sentence and cues.ends(value.before, "result")
        return value.name in unknowns or is_result or cues.ends(value.before, "the_answer")

    return any(
        is_presented(value, sentence)
        for sentence in cues.sentences(reply)
        for value in mentions(sentence)
        if is_literal(value.node) and not (value.is_inner or cues.ends(value.before, "notation"))
        if new & {number.value for number in numbers_in(value.node)}
    )


def _numbers(text: str) -> set[Size]:
    return {number.value for fragment in fragments(text) for number in numbers_in(fragment.node)}
