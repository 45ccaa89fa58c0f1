"""What a TA's action does to a thread. The front-end has already checked who they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from core.catalogue import say
from core.messages import Act, Badge, Outgoing, Reply, Scope, StaffAction, Unreact
from core.speaking.briefing import note_line
from core.speaking.history import remembered
from core.thread import Attempt, Receipt, Standing, Thread
from core.transcript import Prompt, Step

BY_STAFF = "staff"
NEEDS_A_PROBLEM = (Act.OPEN_GATE, Act.OVERRIDE, Act.WITHDRAW)


@dataclass(frozen=True, slots=True)
class Acted:
    thread: Thread
    outcome: str  # the action's name, or why it did nothing: a key under `staff.`
    outgoing: tuple[Outgoing, ...] = ()
    standings: dict[str, Standing] = field(default_factory=dict)


def act(thread: Thread, action: StaffAction, standing: Standing) -> Acted:
    """Actions come through the thread's inbox one at a time, so one TA wins a take-over."""
    attempt, holder = thread.attempt, thread.held_by
    if holder and action.act is Act.TAKE_OVER:
        return Acted(thread, "already-held")
    if action.act in NEEDS_A_PROBLEM:
        if attempt is None:
            return Acted(thread, "no-problem")
        return _on_the_problem(thread, action, attempt, standing)

    attended = replace(thread, flags=(), waiting_since=0)
    match action.act:
        case Act.TAKE_OVER:
            return _told(replace(attended, held_by=action.staff), action)
        case Act.REPLY:
            line = Prompt(note_line("ta-said")), Step(action.text)
            told = _told(replace(attended, history=remembered(thread.history, line)), action)
            return told if action.relayed else replace(told, outgoing=())
        case Act.HAND_BACK if holder is None:
            return Acted(thread, "not-held")
        case Act.HAND_BACK:
            return _told(replace(attended, held_by=None), action)
        case _:
            resolved = replace(attended, held_by=None, is_resolved=True)
            if holder:
                return replace(
                    _told(resolved, replace(action, act=Act.HAND_BACK)), outcome="resolve"
                )
            return Acted(resolved, "resolve")


def withdraw_earlier(
    thread: Thread, action: StaffAction, standings: Mapping[str, Standing]
) -> Acted:
    """The badge on `action.problem`, which the thread may have set aside, or dropped."""
    standing = standings.get(action.problem)
    if not (standing and standing.badge):
        return Acted(thread, "no-badge")
    attempts = [*thread.set_aside, *filter(None, [thread.attempt])]
    old = next((a for a in attempts if a.problem.id == action.problem and a.earned), None)
    acted = act(replace(thread, attempt=old), action, standing) if old else None
    if acted and acted.thread.attempt:
        new = acted.thread.attempt
        set_aside = tuple(new if each is old else each for each in thread.set_aside)
        current = new if thread.attempt is old else thread.attempt
        thread = replace(acted.thread, attempt=current, set_aside=set_aside)
    unreacts = [each for each in acted.outgoing if isinstance(each, Unreact)] if acted else []
    name, title = action.staff.name, standing.title
    text = say(thread.language, "re-marked.withdrawn", name=name, title=title, text=action.text)
    reply = Reply(f"reply-{action.id}", text, thread.language)
    outgoing: tuple[Outgoing, ...] = (*unreacts, reply)
    return Acted(thread, action.act, outgoing, {action.problem: standing.with_badge(None)})


def _on_the_problem(
    thread: Thread, action: StaffAction, attempt: Attempt, standing: Standing
) -> Acted:
    language, badge = thread.language, None
    unreacts: tuple[Unreact, ...] = ()
    if action.act is Act.OPEN_GATE:
        attempt = replace(attempt, opened_by_staff=True)
        standing = replace(standing, paused_until=0)
    elif action.act is Act.OVERRIDE:
        value = action.text.strip() or attempt.last_claim
        if not value:
            return Acted(thread, "no-claim")
        attempt = replace(attempt, earned=Receipt(BY_STAFF, "", value, earns=True))
        standing = replace(standing, paused_until=0).with_badge(Scope.ANSWER)
        detail = say(language, "badge.staff-detail", name=action.staff.name)
        badge = Badge(Scope.ANSWER, value, say(language, "badge.staff", value=value), detail)
    else:
        if attempt.earned is None:
            return Acted(thread, "no-badge")
        posts = {post for work in attempt.work for post in work.posts}
        marked = [seen for seen in thread.seen if seen.post.id in posts]
        unreacts = tuple(
            Unreact(f"{action.id}-{s.post.id}", s.post, s.reaction) for s in marked if s.reaction
        )
        seen = tuple(replace(s, reaction=None) if s in marked else s for s in thread.seen)
        thread = replace(thread, seen=seen)
        attempt = replace(attempt, earned=None, withdrawn=attempt.earned.value)
        standing = standing.with_badge(None)
    told = _told(replace(thread, attempt=attempt), action, badge)
    return replace(
        told, outgoing=(*unreacts, *told.outgoing), standings={attempt.problem.id: standing}
    )


def _told(thread: Thread, action: StaffAction, badge: Badge | None = None) -> Acted:
    text = say(
        thread.language, f"from-staff.{action.act}", name=action.staff.name, text=action.text
    )
    from_staff = action.act is Act.REPLY
    reply = Reply(f"reply-{action.id}", text, thread.language, badge=badge, from_staff=from_staff)
    return Acted(thread, action.act, (reply,))
