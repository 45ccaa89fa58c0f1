"""A reply as JSON with all that a page needs to show it."""

from typing import Any

from bot.web.bodies import reply_fields
from bot.web.mathml import Tree, typeset
from core.catalogue import say
from core.display import to_unicode
from core.display.notation import plain
from core.display.spans import Span, SpanKind, spans
from core.messages import Address, Reply
from core.ports import Pool, TooHeavy

_MATHS = (SpanKind.INLINE_MATHS, SpanKind.DISPLAY_MATHS)


async def shown(reply: Reply, address: Address, pool: Pool) -> dict[str, Any]:
    pieces = spans(reply.text)
    formulas = [span.text for span in pieces if span.kind in _MATHS]
    try:
        trees = await pool.run(typeset, formulas) if formulas else {}
    except TooHeavy:
        trees = {}
    return {
        "id": reply.id,
        "answers": [event.removeprefix(f"{address.thread}-") for event in reply.answers],
        "language": reply.language,
        "from_staff": reply.from_staff,
        **reply_fields(reply, address.course),
        "spans": [_span(span, trees) for span in pieces],
        "suggestions": [{"label": to_unicode(text), "text": text} for text in reply.suggestions],
        "buttons": [
            {"label": say(reply.language, f"button.{button}"), "button": button}
            for button in reply.buttons
        ],
        "has_graph": reply.graph is not None,
    }


def _span(span: Span, trees: dict[str, Tree]) -> dict[str, Any]:
    mathml = trees.get(span.text) if span.kind in _MATHS else None
    return {"kind": span.kind, "text": plain(span), "bold": span.bold, "mathml": mathml}
