"""A reply as Block Kit. All that a click needs is in its button, so buttons outlive a restart."""

from collections.abc import Iterable, Mapping, Sequence
from unicodedata import east_asian_width

from bot import wording
from bot.slack.client import Json
from bot.slack.markup import (
    MAX_LABEL_LENGTH,
    clipped,
    escape,
    fits,
    literal,
    render,
    section,
    unstyled,
)
from core.catalogue import say
from core.display.spans import Span, SpanKind, spans
from core.display.splitting import split
from core.messages import Badge, Button, Reply

TAP, TAKE_OFFER = "student-tap", "student-own-thread"  # how `action_id` starts
MAX_FORMULA_PICTURES = 3  # in a message; later formulas are shown as Unicode
MAX_VALUE_LENGTH = 1000  # Slack takes 2,000, but four of those would crowd a message
MAX_SHOWN_LABEL_WIDTH = 30  # Slack takes a longer label, but may cut it
MAX_SUGGESTION_LENGTH = 500
MAX_ALT_LENGTH = 500
GREEN = "#2eb67d"

Part = Sequence[Span]


def parts(reply: Reply) -> list[Part]:
    """One message each. They depend on the reply alone, so every attempt sends the same ones."""
    return [part for part in split(spans(reply.text), fits) if unstyled(part)] or [()]


def formulas(part: Part) -> list[str]:
    found = dict.fromkeys(span.text for span in part if span.kind is SpanKind.DISPLAY_MATHS)
    return list(found)[:MAX_FORMULA_PICTURES]


def message(part: Part, images: Mapping[str, Json] | None = None) -> Json:
    """`images` holds a block for each formula that has a picture."""
    unused = dict(images or {})
    blocks: list[Json] = []
    start = 0
    for index, span in enumerate(part):
        if span.kind is SpanKind.DISPLAY_MATHS and span.text in unused:
            blocks += [*_between_pictures(part[start:index]), unused.pop(span.text)]
            start = index + 1
    blocks += _between_pictures(part[start:]) if start else sections(part)
    return {"text": escape(unstyled(part)), "blocks": blocks}


def ending(last: Json, reply: Reply, thread: str, *pictures: Json | None) -> Json:
    """A reply's last message, with what goes under it."""
    actions = [(button, say(reply.language, f"button.{button}")) for button in reply.buttons]
    rows = [*_suggestions(reply, thread), *([_row(_taps(actions, thread))] if actions else [])]
    last = last | {"blocks": [*last["blocks"], *filter(None, pictures), *rows]}
    return last | {"attachments": [_badge(reply.badge)]} if reply.badge else last


def sections(text: Sequence[Span]) -> list[Json]:
    return [section(render(part)) for part in split(text, fits) if unstyled(part)]


def notice(text: str) -> Json:
    """Words that are shown as they are, cut short if they would not fit a message."""
    return message(split([Span(SpanKind.TEXT, text)], fits)[0])


def offer(question: str, language: str) -> Json:
    words = notice(say(language, "chat.offer"))
    button = _button(say(language, "chat.accept-offer"), TAKE_OFFER, question)
    return words | {"blocks": [*words["blocks"], _row([button | {"style": "primary"}])]}


def image(file: str, alt: str) -> Json:
    alt = clipped(alt, MAX_ALT_LENGTH) or "…"
    return {"type": "image", "slack_file": {"id": file}, "alt_text": alt}


def _between_pictures(text: Part) -> list[Json]:
    """The full stop after a formula is not worth a line."""
    return sections(text) if unstyled(text).strip(" \n.,。，") else []


def _badge(badge: Badge) -> Json:
    blocks = sections([Span(SpanKind.TEXT, badge.text, bold=True)])[:1]
    if badge.detail.strip():
        blocks.append({"type": "context", "elements": [literal(badge.detail, 2000)]})
    return {"color": GREEN, "fallback": clipped(badge.text, 300), "blocks": blocks}


def _suggestions(reply: Reply, thread: str) -> list[Json]:
    """A row of buttons, unless one might be cut: then each is written out beside its button."""
    texts = wording.suggestions(reply)
    buttons = _taps([(Button.SUGGESTION, text) for text in texts], thread)
    if all(_width(text) <= MAX_SHOWN_LABEL_WIDTH for text in texts):
        return [_row(buttons)] if texts else []
    label = {"text": literal(say(reply.language, "slack.choose"))}
    return [
        section(literal(text, MAX_SUGGESTION_LENGTH)) | {"accessory": button | label}
        for text, button in zip(texts, buttons, strict=True)
    ]


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _taps(buttons: Iterable[tuple[Button, str]], thread: str) -> Iterable[Json]:
    for number, (button, words) in enumerate(buttons):
        value = clipped(f"{thread} {words}", MAX_VALUE_LENGTH)
        style = {} if button is Button.SUGGESTION else {"style": "primary"}
        yield _button(words, f"{TAP}:{button}:{number}", value) | style


def _button(label: str, action_id: str, value: str) -> Json:
    text = literal(label, MAX_LABEL_LENGTH)
    return {"type": "button", "text": text, "action_id": action_id, "value": value}


def _row(buttons: Iterable[Json]) -> Json:
    return {"type": "actions", "elements": list(buttons)}
