"""The desk's views as Discord's messages and modals."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, assert_never
from urllib.parse import quote as quote_url

import discord
from discord import ui

from bot.discord.buttons import BUTTONS_A_ROW, MAX_LABEL_LENGTH
from bot.discord.layout import MAX_CONTENT_LENGTH
from bot.discord.markup import escape, quote
from bot.discord.sending import MAX_ALT_LENGTH
from core.display.clipping import clip, length
from core.display.spans import Span, SpanKind
from core.display.splitting import split
from core.staff.requests import control_id
from core.staff.views import (
    MAX_FIELDS,
    MAX_OPTIONS,
    MAX_PEOPLE,
    MAX_VALUE_LENGTH,
    Dialog,
    Style,
    Summons,
    Text,
    View,
)

LINE_LENGTH = 500
FORM_LABEL_LENGTH = 45


def messages(view: View) -> list[dict[str, Any]]:
    """Arguments for each `send`. The first one notifies, and the last has the controls."""
    call = view.call or Summons()
    drawn: list[dict[str, Any]] = [
        {"content": content, "suppress_embeds": True} for content in contents(view)
    ]
    drawn[0]["allowed_mentions"] = discord.AllowedMentions(
        users=[discord.Object(id) for id in call.people] or False,
        roles=[discord.Object(call.role)] if call.role else False,
    )
    if view.buttons or view.menu or view.picker:
        drawn[-1]["view"] = controls(view)
    if file := view.file:
        alt = clip(file.description, MAX_ALT_LENGTH) or None
        drawn[-1]["file"] = discord.File(BytesIO(file.content), file.name, description=alt)
    return drawn


def contents(view: View) -> list[str]:
    call = view.call or Summons()
    mentions = [f"<@&{call.role}>"] * bool(call.role) + [f"<@{id}>" for id in call.people]
    filled = [" ".join(mentions)]
    for piece in (piece for text in view.text for piece in _pieces(text)):
        if length(joined := f"{filled[-1]}\n{piece}".strip()) <= MAX_CONTENT_LENGTH:
            filled[-1] = joined
        else:
            filled.append(piece)
    return filled


def controls(view: View) -> ui.View:
    items: list[ui.Item[ui.View]] = [
        ui.Button(
            label=_label(button.label),
            custom_id=control_id(view.course, button.action, button.argument),
            row=number // BUTTONS_A_ROW,
        )
        for number, button in enumerate(view.buttons)
    ]
    if menu := view.menu:
        options = [
            discord.SelectOption(label=_label(o.label), value=o.argument) for o in menu.options
        ]
        id = control_id(view.course, menu.action)
        items.append(ui.Select(custom_id=id, placeholder=_label(menu.label), options=options))
    if picker := view.picker:
        id, label = control_id(view.course, picker.action, picker.argument), _label(picker.label)
        items.append(ui.UserSelect(custom_id=id, placeholder=label, max_values=MAX_OPTIONS))
    drawn = ui.View(timeout=None)
    for item in items:
        drawn.add_item(item)
    drawn.stop()  # or the library would keep every one in memory, waiting for its clicks
    return drawn


def modal(form: Dialog) -> ui.Modal:
    id = control_id(form.course, form.action, form.argument)
    drawn = ui.Modal(title=clip(form.title, FORM_LABEL_LENGTH), custom_id=id)
    if form.about and len(form.fields) < MAX_FIELDS:
        drawn.add_item(ui.TextDisplay(escape(form.about[:LINE_LENGTH])))
    for field in form.fields:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.name,
            default=field.value[:MAX_VALUE_LENGTH] or None,
            required=not field.is_optional,
            style=discord.TextStyle.long if field.is_long else discord.TextStyle.short,
        )
        label, flaw = clip(field.label, FORM_LABEL_LENGTH), _label(field.flaw) or None
        drawn.add_item(ui.Label(text=label, description=flaw, component=box))
    drawn.stop()
    return drawn


def _pieces(text: Text) -> Iterator[str]:
    """Each fits a message."""
    line = escape(clip(text.words, LINE_LENGTH))
    if text.link:
        line = f"[{line}](<{quote_url(text.link, safe=':/?&=%#@')}>)"
    match text.style:
        case Style.HEADING:
            yield f"### {line}"
        case Style.SMALL:
            yield f"-# {line}"
        case Style.PEOPLE:
            yield " ".join(f"<@{id}>" for id in text.words.split()[:MAX_PEOPLE])
        case Style.PLAIN | Style.QUOTE if text.link:
            yield line
        case Style.PLAIN | Style.QUOTE:
            mark_up = quote if text.style is Style.QUOTE else escape

            def drawn(spans: Sequence[Span]) -> str:
                return mark_up("".join(span.text for span in spans).strip())

            whole = [Span(SpanKind.TEXT, text.words)]
            yield from map(drawn, split(whole, lambda s: length(drawn(s)) <= MAX_CONTENT_LENGTH))
        case _:
            assert_never(text.style)


def _label(text: str) -> str:
    return clip(text, MAX_LABEL_LENGTH)
