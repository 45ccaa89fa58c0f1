"""A thread's audit trail, told to a teacher."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from textwrap import indent

from core.audit import AuditEvent


def tell(events: Sequence[AuditEvent]) -> str:
    turns = []
    for (turn, at), of_turn in groupby(events, lambda event: (event.turn, event.at)):
        when = datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        lines = [line for event in of_turn for line in _lines(event)]
        turns.append("\n".join([f"Turn {turn}, {when}", *(indent(line, "  ") for line in lines)]))
    return "\n\n".join(turns)


def _lines(event: AuditEvent) -> Iterator[str]:
    d = event.details
    match event.event_type:
        case "heard":
            for said in (said for said in d["events"] if said["kind"] != "staff"):
                verb = {"message": "wrote", "edit": "edited a message to"}.get(
                    said["kind"], "tapped"
                )
                text = said.get("text") or said.get("button") or "(nothing)"
                yield f"The student {verb}:\n{_quoted(text)}"
        case "read":
            yield f"Problem: {d['problem']} (reference: {d['source']})"
            found = [f"{name} {d[name]}" for name in ("work", "claim") if d[name]]
            yield f"Read: {'; '.join(found) or 'no work'}"
            if d["doubt"]:
                yield f"Not confirmed: {d['doubt']}"
        case "gate":
            yield (
                f"Gate: set-up {d['setup']}, student {d['move']} → {d['layer']} layer, "
                f"calculator {d['calculator']}" + (" (paused)" if d["aim"] == "wait" else "")
            )
        case "tool_call_requested":
            yield f"Call by {d['provider']}: {d['tool_name']} {d['arguments']}"
        case "tool_result":
            outcome = (d.get(name) for name in ("error", "result", "verdict", "reason"))
            yield f"{'Result' if d['success'] else 'Refused'}: {', '.join(filter(None, outcome))}"
        case "model_response":
            yield (
                "Model {provider}/{model} wrote a {purpose} in {seconds:.1f} s "
                "({input_tokens} tokens in, {output_tokens} out)"
            ).format(**d)
            if d["purpose"] != "reply":
                yield _quoted(d["text"])
        case "guard_rejection":
            yield f"The guard rejected that reply: {d['objection']}"
        case "staff_action":
            in_vain = "" if d["outcome"] == d["act"] else f", which did nothing ({d['outcome']})"
            yield f"Staff member {d['staff']} chose {d['act']}{in_vain}."
        case "no_model":
            yield "No model answered, so the catalogue did."
        case "too_heavy":
            yield "The maths was too heavy, and was stopped."
        case "context_restarted":
            yield f"The model's context was restarted: {d['cause']}."
        case "reply":
            yield f"The tutor said:\n{_quoted(d['text'])}"
            if d["badge"]:
                yield "Badge ({scope}): {value} · {detail}".format(**d["badge"])
        case other:
            yield f"{other.replace('_', ' ').capitalize()}: " + ", ".join(
                f"{name} {value}" for name, value in d.items() if value
            )


def _quoted(text: str) -> str:
    """Control characters are dropped, so that nobody's words can drive the reader's terminal."""
    printable = "".join(c for c in text if c.isprintable() or c == "\n")
    return indent(printable, "  │ ", lambda _: True)
