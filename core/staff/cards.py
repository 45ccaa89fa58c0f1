"""What staff are shown of a student's thread: its card, its turns, and a call."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime
from zoneinfo import ZoneInfo

from core.catalogue import say
from core.course import Course
from core.display.clipping import clip
from core.display.notation import plain as unmarked
from core.display.spans import spans
from core.messages import Act
from core.problem import Source
from core.staff.confirming import can_confirm
from core.staff.desk import Dissent, Flag, Note, Status, ThreadCard
from core.staff.requests import MAX_NAME_LENGTH, tag, ticket
from core.staff.views import (
    MAX_ARGUMENT_LENGTH,
    ActionButton,
    Style,
    Summons,
    Text,
    View,
    of_course,
    plain,
)

LINE_LENGTH = 300
WITH_AN_ANSWER = (Source.KEY, Source.EXACT, Source.DRAFT)


def card_view(course: Course, card: ThreadCard) -> View:
    language, problem = course.language, card.problem
    headline = f"{student_name(course, card)} · {status(course, card)}"
    lines = [headline, problem_line(course, card)]
    lines += [_unmarked(problem.text)] if problem and (problem.entry_id or problem.twin_of) else []
    lines += [say(language, f"flag.{flag}") for flag in card.flags]
    text = [Text("\n".join(clip(line, LINE_LENGTH) for line in lines))]
    if problem and problem.answer and problem.source in WITH_AN_ANSWER:
        whose = problem.source if problem.basis == problem.source else "twin"
        answer = say(language, f"card-answer.{whose}", answer=problem.answer)
        text.append(Text(clip(answer, LINE_LENGTH), is_secret=True))
    stage = [] if card.earned else [say(language, f"card.{card.layer}")]
    facts = [*stage, say(language, "card.tries", tries=card.tries)] if problem else []
    facts += [say(language, "card.earned", value=card.earned)] if card.earned else []
    text.append(Text(" · ".join([*facts, card.address.platform.title()]), Style.SMALL))
    if card.address.link:
        text.append(Text(say(language, "card.original"), Style.SMALL, card.address.link))
    return of_course(course, View(tuple(text), _buttons(course, card), summary=headline))


def turns_view(
    course: Course, card: ThreadCard, notes: Sequence[Note], call: Summons | None
) -> View:
    student, last = student_name(course, card), notes[-1]
    text = tuple(each for note in notes for each in _turn(course.language, student, note))
    if flagged := [note for note in notes if note.flag]:
        return _calling(course, card, text, f"{student}: {flagged[-1].summary}", call)
    summary = f"{student}: {last.student_said}" if last.student_said else last.remark or student
    return of_course(course, View(text or plain(student), call=call, summary=summary))


def unanswered_view(course: Course, card: ThreadCard, minutes: int, call: Summons) -> View:
    student = student_name(course, card)
    words = say(course.language, "duty.unanswered", student=student, minutes=minutes)
    return _calling(course, card, plain(words), words, call)


def doubt_view(course: Course, dissent: Dissent, count: int, call: Summons) -> View:
    """That the key may be wrong."""
    language = course.language
    text = [Text(say(language, "card.dissent", count=count, **asdict(dissent)))]
    buttons = []
    if entry := next((each for each in course.problems if each.id == dissent.problem_id), None):
        text.append(Text(say(language, "card.key-says", answer=entry.answer), is_secret=True))
        argument = f"{tag(entry.id)}:{dissent.value}"
        # With `vary`, their value is for other numbers than the key's.
        if not entry.vary and len(argument) <= MAX_ARGUMENT_LENGTH:
            label = say(language, "key.use-answer", value=dissent.value)
            buttons.append(ActionButton(label, "use-answer", argument))
        buttons.append(correcting(course, entry.id))
    return of_course(course, View(tuple(text), tuple(buttons), call=call))


def correcting(course: Course, id: str) -> ActionButton:
    return ActionButton(say(course.language, "key.correct"), "correct-entry", tag(id))


def student_name(course: Course, card: ThreadCard) -> str:
    name = clip(card.address.student.name, MAX_NAME_LENGTH)
    return name or say(course.language, "card.anonymous")


def problem_line(course: Course, card: ThreadCard) -> str:
    if card.problem is None:
        return say(course.language, "card.no-problem")
    source = say(course.language, f"source.{card.problem.source}")
    return say(course.language, "card.problem", title=card.problem.title, source=source)


def status(course: Course, card: ThreadCard) -> str:
    since = clock(course, card.waiting_since)
    return say(course.language, f"status.{card.status}", since=since, holder=card.holder)


def clock(course: Course, at: float) -> str:
    return datetime.fromtimestamp(at, ZoneInfo(course.timezone)).strftime("%Y-%m-%d %H:%M %Z")


def _buttons(course: Course, card: ThreadCard) -> tuple[ActionButton, ...]:
    """Those that can do something, as the thread stands."""
    is_held, problem = card.status is Status.WITH_TA, card.problem
    offered: dict[str, object] = {
        Act.TAKE_OVER: not is_held,
        Act.REPLY: True,
        Act.HAND_BACK: is_held,
        Act.OPEN_GATE: problem and not card.earned,
        Act.OVERRIDE: problem and not card.earned,
        Act.WITHDRAW: card.earned,
        Act.RESOLVE: card.status in (Status.WAITING, Status.WITH_TA),
        "add-entry": problem and can_confirm(problem),
    }
    buttons = (_button(course, card, action) for action, applies in offered.items() if applies)
    return (*buttons, *_if_disputed(course, card))


def _if_disputed(course: Course, card: ThreadCard) -> tuple[ActionButton, ...]:
    id = card.problem.entry_id if card.problem and Flag.KEY_DISPUTED in card.flags else None
    return (correcting(course, id),) if id else ()


def _calling(
    course: Course, card: ThreadCard, text: tuple[Text, ...], summary: str, call: Summons | None
) -> View:
    """A call is never edited, so its buttons are those that suit it whatever happens next."""
    buttons = tuple(_button(course, card, act) for act in (Act.TAKE_OVER, Act.HAND_BACK, "card"))
    buttons += _if_disputed(course, card)
    return of_course(course, View(text, buttons, call=call, summary=summary))


def _button(course: Course, card: ThreadCard, action: str) -> ActionButton:
    return ActionButton(say(course.language, f"act.{action}"), action, ticket(card.address.thread))


def _turn(language: str, student: str, note: Note) -> Iterator[Text]:
    speakers = (
        (student, note.student_said),
        (say(language, "card.tutor"), _unmarked(note.tutor_said)),
    )
    spoke = [(name, said) for name, said in speakers if said.strip()]
    for name, said in spoke:
        yield from (Text(name, Style.SMALL), Text(said, Style.QUOTE))
    if note.remark:  # alone, it is what a TA did, and may hold their whole reply
        yield Text(f"↳ {note.remark}", Style.SMALL) if spoke else Text(note.remark, Style.QUOTE)
    if note.flag:
        yield Text(clip(f"🙋 {note.summary}", 2 * LINE_LENGTH))


def _unmarked(text: str) -> str:
    return "".join(map(unmarked, spans(text))).strip()
