"""What a thread looks like in the TA channel. Only `literal` carries anyone's words."""

import json
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from urllib.parse import quote
from zoneinfo import ZoneInfo

from bot.slack.client import Json
from bot.slack.markup import clipped, escape, literal, mrkdwn, section, unstyled
from core.catalogue import say
from core.course import Course
from core.display.spans import Kind, Span, spans
from core.display.splitting import split
from core.messages import Act
from core.staff.confirming import can_confirm
from core.staff.desk import Card, Note, Status

MAX_BLOCKS = 50
MAX_POST_SIZE = 12_500  # of its blocks as JSON; Slack refuses at about 13,000
SECTION_SIZE = 2250
SECTIONS_A_SPEAKER = 2  # so that any one turn fits in a post
LINE_LENGTH = 500
NAME_LENGTH = 80


def card_message(course: Course, card: Card) -> Json:
    language, problem = course.language, card.problem
    headline = f"{student_name(course, card)} · {status(course, card)}"
    lines = [headline, problem_line(course, card)]
    if problem and (problem.entry_id or problem.twin_of):
        lines.append(unstyled(spans(problem.text)))
    lines += [say(language, f"flag.{flag}") for flag in card.flags]
    layer = say(language, f"card.{card.layer}")
    facts = [say(language, "card.progress", layer=layer, tries=card.tries)] if problem else []
    facts += [say(language, "card.earned", value=card.earned)] if card.earned else []
    footer = [literal(" · ".join([*facts, card.address.platform.title()]), LINE_LENGTH)]
    if card.address.link:
        footer.append(link(card.address.link, say(language, "card.original")))
    blocks = [paragraph(lines), context(*footer), buttons(course, card)]
    return {"text": clipped(headline, LINE_LENGTH), "blocks": blocks}


def turns_message(course: Course, card: Card, notes: Sequence[Note]) -> Json:
    """One or more turns. A flag among them calls the staff, and shows in the channel too."""
    student = student_name(course, card)
    blocks = [block for note in notes for block in _turn(course.language, student, note)]
    if flagged := [note for note in notes if note.flag]:
        text = clipped(f"{student}: {flagged[-1].summary}", LINE_LENGTH)
        return calling_staff(course, {"text": text, "blocks": blocks}) | {"reply_broadcast": True}
    last = notes[-1]
    text = f"{student}: {last.student_said}" if last.student_said else last.remark or student
    return {"text": clipped(text, LINE_LENGTH), "blocks": blocks or [paragraph([student])]}


def fits(message: Json) -> bool:
    return len(message["blocks"]) <= MAX_BLOCKS and _size(message["blocks"]) <= MAX_POST_SIZE


def calling_staff(course: Course, message: Json) -> Json:
    mentions = " ".join(f"<@{member}>" for member in course.staff) or "<!here>"
    blocks = [*message["blocks"], section(mrkdwn(mentions))]
    return {"text": f"{message['text']} {mentions}", "blocks": blocks}


def notice(text: str) -> Json:
    return {"text": clipped(text, LINE_LENGTH), "blocks": sections(text)}


def buttons(course: Course, card: Card) -> Json:
    """Those that can do something, as the thread stands."""
    is_held, problem = card.status is Status.WITH_TA, card.problem
    offered = {
        Act.TAKE_OVER: not is_held,
        Act.REPLY: True,
        Act.HAND_BACK: is_held,
        Act.OPEN_GATE: problem and not card.earned,
        Act.OVERRIDE: problem and not card.earned,
        Act.WITHDRAW: card.earned,
        Act.RESOLVE: card.status in (Status.WAITING, Status.WITH_TA),
    }
    labels: dict[str, str] = {act: f"act.{act}" for act, applies in offered.items() if applies}
    if problem and can_confirm(problem):
        labels["add-entry"] = "key.add"
    value = ticket(card.address.thread)
    return actions(*(button(id, say(course.language, key), value) for id, key in labels.items()))


def ticket(thread: str) -> str:
    """Stands for a thread in Slack: whoever knows a web thread's id can write as its student."""
    return sha256(thread.encode()).hexdigest()[:32]


def correcting(course: Course, entry_id: str) -> Json:
    value = json.dumps([course.id, entry_id])
    return actions(button("correct-entry", say(course.language, "key.correct"), value))


def student_name(course: Course, card: Card) -> str:
    return card.address.student.name[:NAME_LENGTH] or say(course.language, "card.anonymous")


def problem_line(course: Course, card: Card) -> str:
    if card.problem is None:
        return say(course.language, "card.no-problem")
    source = say(course.language, f"source.{card.problem.source}")
    return say(course.language, "card.problem", title=card.problem.title, source=source)


def clock(course: Course, at: float) -> str:
    return datetime.fromtimestamp(at, ZoneInfo(course.timezone)).strftime("%Y-%m-%d %H:%M %Z")


def paragraph(lines: Sequence[str]) -> Json:
    """Lines that may be clipped, in one section."""
    text = "\n".join(clipped(line, LINE_LENGTH) for line in lines)
    return section(literal("") | {"text": text})


def sections(text: str) -> list[Json]:
    """All of the text, in as many as it takes."""
    pieces = split(
        [Span(Kind.TEXT, text)], lambda some: _size(escape(unstyled(some))) <= SECTION_SIZE
    )
    return [section(literal(words)) for piece in pieces if (words := unstyled(piece))]


def context(*elements: Json) -> Json:
    return {"type": "context", "elements": list(elements)}


def link(url: str, label: str) -> Json:
    return mrkdwn(f"<{escape(quote(url, safe=':/?&=%#'))}|{escape(label)}>")


def actions(*elements: Json) -> Json:
    return {"type": "actions", "elements": list(elements)}


def button(id: str, label: str, value: str) -> Json:
    return {"type": "button", "action_id": f"desk:{id}", "text": literal(label), "value": value}


def modal(id: str, title: str, blocks: Sequence[Json], about: str, **labels: str) -> Json:
    """`about` comes back with each submission. `labels` are for `submit` and `close`."""
    view = {"type": "modal", "callback_id": f"desk:{id}", "private_metadata": about}
    texts = {name: literal(label) for name, label in {"title": title, **labels}.items()}
    return view | texts | {"blocks": list(blocks)}


def field(id: str, label: str, value: str = "", *, optional: bool = False, lines: bool) -> Json:
    element: Json = {"type": "plain_text_input", "action_id": id, "multiline": lines}
    element |= {"initial_value": value} if value else {}
    about = {"type": "input", "block_id": id, "label": literal(label), "optional": optional}
    return about | {"element": element}


def filled_in(view: Json) -> dict[str, str]:
    return {id: (block[id]["value"] or "").strip() for id, block in view["state"]["values"].items()}


def status(course: Course, card: Card) -> str:
    since = clock(course, card.waiting_since)
    return say(course.language, f"status.{card.status}", since=since, holder=card.holder)


def _turn(language: str, student: str, note: Note) -> list[Json]:
    """Each speaker has a label block of their own, which no text in a section can imitate."""
    blocks = []
    tutor_said = unstyled(spans(note.tutor_said))
    for label, said in (student, note.student_said), (say(language, "card.tutor"), tutor_said):
        if said.strip():
            blocks += [context(literal(label, LINE_LENGTH)), *excerpt(language, said)]
    if note.remark and blocks:
        blocks.append(context(literal(f"↳ {note.remark}", LINE_LENGTH)))
    elif note.remark:  # what a TA did, which may hold their whole reply
        blocks += excerpt(language, note.remark)
    return [*blocks, paragraph([f"🙋 {note.summary}"])] if note.flag else blocks


def excerpt(language: str, text: str) -> list[Json]:
    found = sections(text[: (SECTIONS_A_SPEAKER + 1) * SECTION_SIZE])
    cut = [context(literal(say(language, "card.cut")))] if found[SECTIONS_A_SPEAKER:] else []
    return found[:SECTIONS_A_SPEAKER] + cut


def _size(content: object) -> int:
    return len(json.dumps(content, ensure_ascii=False).encode("utf-16-le")) // 2
