"""The desk's views as Block Kit. Only `literal` carries anyone's words."""

import json
from collections.abc import Iterator
from typing import assert_never
from urllib.parse import quote

from bot.slack.client import Json
from bot.slack.markup import (
    MAX_LABEL_LENGTH,
    clipped,
    escape,
    literal,
    mrkdwn,
    section,
    unstyled,
)
from core.catalogue import say
from core.display.clipping import length
from core.display.spans import Span, SpanKind
from core.display.splitting import split
from core.staff.requests import control_id
from core.staff.views import MAX_PEOPLE, MAX_VALUE_LENGTH, Dialog, Field, Style, Text, View

MAX_BLOCKS = 50
MAX_POST_SIZE = 12_500  # of its blocks as JSON; Slack refuses at about 13,000
SECTION_SIZE = 2250
SECTIONS_A_QUOTE = 2  # so that any one turn fits in a post
LINE_LENGTH = 500
HEADER_LENGTH = 150
TITLE_LENGTH = 24
APP_NAME = "tutorgate"


def message(view: View) -> Json:
    text = f"{clipped(view.headline, LINE_LENGTH)} {_mentions(view)}".strip()
    return {"text": text, "blocks": blocks(view)}


def blocks(view: View) -> list[Json]:
    """Text that would not fit is cut, and the controls stay."""
    text, ending = _text(view), _ending(view)
    if not _is_within_limits([*text, *ending]):
        ending = [_cut(view), *ending]
        while not _is_within_limits([*text, *ending]) and text:
            text.pop()
    return [*text, *ending]


def fits(view: View) -> bool:
    return _is_within_limits([*_text(view), *_ending(view)])


def modal(shown: View | Dialog, channel: str) -> Json:
    """`channel` comes back with whatever is done in it."""
    view: Json = {"type": "modal", "private_metadata": channel}
    if isinstance(shown, View):
        labels = {"title": APP_NAME, "close": say(shown.language, "desk.close")}
        view["blocks"] = blocks(shown)
    else:
        cancel = say(shown.language, "desk.cancel")
        labels = {"title": shown.title, "submit": shown.submit, "close": cancel}
        view["blocks"] = [*_sections(shown.about), *map(_input, shown.fields)]
        view["callback_id"] = control_id(shown.course, shown.action, shown.argument)
    return view | {name: literal(label, TITLE_LENGTH) for name, label in labels.items()}


def _text(view: View) -> list[Json]:
    return [block for text in view.text for block in _paragraph(view, text)]


def _paragraph(view: View, text: Text) -> list[Json]:
    if text.link:
        url = escape(quote(text.link, safe=":/?&=%#"))
        return [_context(mrkdwn(f"<{url}|{clipped(text.words, LINE_LENGTH)}>"))]
    match text.style:
        case Style.PLAIN:
            return _sections(text.words)
        case Style.HEADING:
            return [{"type": "header", "text": literal(text.words, HEADER_LENGTH)}]
        case Style.SMALL:
            return [_context(literal(text.words, LINE_LENGTH))]
        case Style.PEOPLE:
            ids = text.words.split()[:MAX_PEOPLE]
            return [section(mrkdwn(" ".join(f"<@{escape(id)}>" for id in ids)))]
        case Style.QUOTE:
            found = _sections(text.words[: (SECTIONS_A_QUOTE + 1) * SECTION_SIZE])
            return found[:SECTIONS_A_QUOTE] + ([_cut(view)] if found[SECTIONS_A_QUOTE:] else [])
    assert_never(text.style)


def _ending(view: View) -> list[Json]:
    mentions = [section(mrkdwn(_mentions(view)))] if view.call else []
    return [*mentions, *_controls(view)]


def _controls(view: View) -> Iterator[Json]:
    def control(type: str, action: str, argument: str = "") -> Json:
        return {"type": type, "action_id": control_id(view.course, action, argument)}

    elements = [
        control("button", b.action, b.argument) | {"text": _label(b.label)} for b in view.buttons
    ]
    if menu := view.menu:
        options = [{"text": _label(o.label), "value": o.argument} for o in menu.options]
        choices = {"placeholder": _label(menu.label), "options": options}
        elements.append(control("static_select", menu.action) | choices)
    if picker := view.picker:
        people = control("multi_users_select", picker.action, picker.argument)
        yield section(_label(picker.label)) | {"accessory": people}
    if elements:
        yield {"type": "actions", "elements": elements}


def _mentions(view: View) -> str:
    return (" ".join(f"<@{id}>" for id in view.call.people) or "<!here>") if view.call else ""


def _input(field: Field) -> Json:
    element: Json = {"type": "plain_text_input", "action_id": field.name}
    element["multiline"] = field.is_long
    element |= {"initial_value": field.value[:MAX_VALUE_LENGTH]} if field.value else {}
    block = {"type": "input", "block_id": field.name, "optional": field.is_optional}
    hint = {"hint": literal(f"⚠️ {field.flaw}", LINE_LENGTH)} if field.flaw else {}
    return block | {"label": literal(field.label, LINE_LENGTH), "element": element} | hint


def _sections(text: str) -> list[Json]:
    """All of the text, in as many as it takes."""
    pieces = split(
        [Span(SpanKind.TEXT, text)], lambda some: _size(escape(unstyled(some))) <= SECTION_SIZE
    )
    return [section(literal(words)) for piece in pieces if (words := unstyled(piece))]


def _label(text: str) -> Json:
    return literal(text, MAX_LABEL_LENGTH)


def _context(element: Json) -> Json:
    return {"type": "context", "elements": [element]}


def _cut(view: View) -> Json:
    return _context(literal(say(view.language, "card.cut")))


def _is_within_limits(blocks: list[Json]) -> bool:
    return len(blocks) <= MAX_BLOCKS and _size(blocks) <= MAX_POST_SIZE


def _size(content: object) -> int:
    return length(json.dumps(content, ensure_ascii=False))
