"""From the events waiting in a thread to the one thing that this turn answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import assert_never

from core.marking.ledger import Ledger
from core.messages import (
    MAX_MESSAGE_LENGTH,
    Button,
    Earlier,
    Edit,
    Event,
    KeyChange,
    Message,
    Post,
    Scope,
    StaffAction,
    Tap,
    Unreact,
)
from core.reading.intents import has_intent
from core.reading.reading import Intent
from core.thread import Attempt, Doubt, Query, Seen, Thread

MESSAGES_OPEN_TO_EDITS = 12


@dataclass(frozen=True, slots=True)
class Heard:
    events: tuple[Event, ...]
    text: str = ""
    is_evidence: bool = False  # the student's own words, not the tutor's sent back
    needs_reply: bool = True
    is_edit: bool = False
    button: Button | None = None
    posts: tuple[Post, ...] = ()
    earlier: tuple[Earlier, ...] = ()
    photos: tuple[str, ...] = ()
    unreacts: tuple[Unreact, ...] = ()
    action: StaffAction | None = None
    key_change: KeyChange | None = None
    reading: str = ""  # of a photo: it was waiting, and this either confirms it or drops it
    confirms: bool = False
    accepts: Query | None = None  # the tutor's question, if this says yes to it
    declines: Query | None = None
    sets: Attempt | None = None  # a problem that the tutor sets in reply

    @property
    def drops_reading(self) -> bool:
        return bool(self.reading) and not self.confirms


def hear(thread: Thread, waiting: Sequence[Event]) -> tuple[Thread, Heard]:
    reading = thread.transcript
    match first := waiting[0]:
        case StaffAction():
            return thread, Heard((first,), action=first)
        case KeyChange():
            return thread, Heard((first,), key_change=first)
        case Edit():
            return _edit(thread, first)
        case Message() | Tap() if reading and _says_yes(first, thread):
            posts = (first.post,) if isinstance(first, Message) and first.post else ()
            heard = Heard((first,), reading, is_evidence=True, posts=posts, confirms=True)
        case Message():
            thread, heard = _messages(thread, _fragments(first, waiting[1:]))
        case Tap():
            heard = Heard((first,), first.text, button=first.button)
        case _:
            assert_never(first)
    heard = _as_answer(heard, thread) if thread.query and not heard.confirms else heard
    return replace(thread, transcript=""), replace(heard, reading=reading)


def with_reaction(thread: Thread, post: Post, scope: Scope) -> Thread:
    seen = (replace(s, reaction=scope) if s.post == post else s for s in thread.seen)
    return replace(thread, seen=tuple(seen))


def _says_yes(event: Message | Tap, thread: Thread) -> bool:
    """While a TA has the thread, a typed yes is said to them."""
    if isinstance(event, Tap):
        return event.button is Button.CONFIRM_PHOTO
    return not (event.photos or thread.held_by) and has_intent(Intent.YES, event.text)


def _as_answer(heard: Heard, thread: Thread) -> Heard:
    """A yes or a no stands for the message that the tutor asked about."""
    query = thread.query
    assert query is not None
    says_yes = heard.button is Button.YES or has_intent(Intent.YES, heard.text)
    says_no = heard.button is Button.NO or has_intent(Intent.NO, heard.text)
    if thread.held_by or heard.photos or not (says_yes or says_no):
        return heard
    heard = replace(heard, accepts=query) if says_yes else replace(heard, declines=query)
    if query.doubt is Doubt.NEW_PROBLEM or (query.doubt is Doubt.FINAL and says_yes):
        posts = heard.posts or tuple(seen.post for seen in thread.seen[-1:])
        return replace(heard, text=query.text, is_evidence=True, posts=posts)
    return replace(heard, is_evidence=False)


def _fragments(first: Message, others: Sequence[Event]) -> list[Message]:
    """People send one thought as several quick chat messages."""
    together = [first]
    for event in others:
        if not (isinstance(event, Message) and first.post and event.post):
            break
        if first.photos or event.photos:
            break
        if sum(len(m.text) + 1 for m in [*together, event]) > MAX_MESSAGE_LENGTH:
            break
        together.append(event)
    return together


def _messages(thread: Thread, messages: list[Message]) -> tuple[Thread, Heard]:
    text = "\n".join(message.text for message in messages)
    seen = (*thread.seen, *(Seen(m.post, m.text) for m in messages if m.post))
    return replace(thread, seen=seen[-MESSAGES_OPEN_TO_EDITS:]), Heard(
        tuple(messages),
        text,
        is_evidence=text.strip() not in thread.suggestions,
        posts=tuple(message.post for message in messages if message.post),
        photos=messages[0].photos,
        earlier=messages[0].earlier if thread.turns == 0 else (),
    )


def _edit(thread: Thread, edit: Edit) -> tuple[Thread, Heard]:
    """The old text stops being evidence and loses its reaction; the new is judged afresh."""
    old = next((seen for seen in thread.seen if seen.post.id == edit.post.id), None)
    if old and old.text == edit.text:
        return thread, Heard((edit,), needs_reply=False)

    # Of a message too old to be remembered, any reaction might be there.
    reactions = [old.reaction] if old else list(Scope)
    unreacts = tuple(Unreact(f"{edit.id}-{s}", edit.post, s) for s in reactions if s)
    seen = tuple(Seen(s.post, edit.text or "") if s is old else s for s in thread.seen)
    thread = replace(thread, seen=seen)
    attempt = thread.attempt
    stale = next((w for w in attempt.work if edit.post.id in w.posts), None) if attempt else None
    if not (attempt and stale and old):
        return thread, Heard((edit,), needs_reply=False, unreacts=unreacts)

    work = tuple(w for w in attempt.work if w is not stale)
    text = "\n".join(s.text for s in seen if s.post.id in stale.posts and s.text)
    # With its only message gone, the problem goes too: the edit may pose another.
    kept = replace(attempt, work=work, ledger=Ledger()) if work or not text else None
    return replace(thread, attempt=kept), Heard(
        (edit,),
        text,
        is_evidence=True,
        needs_reply=bool(text),
        is_edit=True,
        posts=tuple(s.post for s in seen if s.post.id in stale.posts and s.text),
        unreacts=unreacts,
    )
