"""A thread's audit trail, told to a teacher."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import groupby
from textwrap import indent
from typing import Any

from core.audit import AuditEvent
from core.marking.marks import Remark
from core.messages import Mark
from core.reading.reading import BY_RULES

MARKS = {
    Mark.RIGHT: "Marked right",
    Mark.ADDS_UP: "Adds up, but may lead nowhere",
    Mark.WRONG: "Marked wrong",
    Mark.UNREAD: "Not checked",
}
REMARKS = {
    Remark.GUESS: "a value with no work behind it",
    Remark.RESTATES: "it only restates the problem",
    Remark.STRAY: "it holds a number from nowhere",
    Remark.CHOICE: "it offers several sums to choose from",
    Remark.LUCKY: "it would not reach the answer with other givens",
    Remark.SLIP: "it is false in itself, or by the student's earlier line",
    Remark.BREAKS: "it does not follow from the problem",
    Remark.CARRIES: "it goes on from a wrong line",
    Remark.MISSES: "it is not the result that it is offered as",
    Remark.DISAGREES: "it disagrees with a model's draft, which may itself be wrong",
    Remark.UNCONFIRMED: "there is nothing to hold it against",
}


def tell(events: Sequence[AuditEvent]) -> str:
    turns = []
    for (turn, at), of_turn in groupby(events, lambda event: (event.turn, event.at)):
        when = datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        lines = [line for event in of_turn for line in _lines(event)]
        turns.append("\n".join([f"Turn {turn}, {when}", *(indent(line, "  ") for line in lines)]))
    # Control characters are dropped, so that nobody's words can drive the reader's terminal.
    return "".join(c for c in "\n\n".join(turns) if c.isprintable() or c == "\n")


def tell_of_staff(events: Sequence[AuditEvent]) -> str:
    """A course's own trail: each thing that its staff asked of the desk."""
    lines = []
    for event in events:
        when = datetime.fromtimestamp(event.at, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
        if event.event_type == "desk_action":
            thread = f", on thread {id}" if (id := event.details.get("thread")) else ""
            lines.append("{} {staff}: {action} ({via}{})".format(when, thread, **event.details))
        else:
            lines += [f"  {line}" for line in _lines(event)]
    return "".join(c for c in "\n".join(lines) if c.isprintable() or c == "\n")


def _lines(event: AuditEvent) -> Iterator[str]:
    d = event.details
    match event.event_type:
        case "heard":
            for change in (each for each in d["events"] if each["kind"] == "key-change"):
                yield f"The key changed, so work was marked again: {', '.join(change['problems'])}"
            for said in (s for s in d["events"] if s["kind"] not in ("staff", "key-change")):
                verb = {"message": "wrote", "edit": "edited a message to"}.get(
                    said["kind"], "tapped"
                )
                text = said.get("text") or said.get("button") or "(nothing)"
                yield f"The student {verb}:\n{_quoted(text)}"
        case "reading":
            yield from _reading(d)
        case "problem_set":
            yield f"The tutor set a problem ({d['reason']}):\n{_quoted(d['problem']['text'])}"
        case "shared_draft":
            yield f"The plan that a model drafted for the class was used:\n{_quoted(d['text'])}"
        case "read":
            yield f"Problem: {d['problem']} (reference: {d['source']})"
            for quote, mark in d.get("marks", ()):  # older trails have none
                yield f"{MARKS[mark]}: {_in_line(quote)}"
            found = [f"{name} {d[name]}" for name in ("work", "claim") if d[name]]
            yield f"Read: {'; '.join(found) or 'no work'}"
            if d["doubt"]:
                yield f"Not confirmed: {REMARKS.get(d['doubt'], d['doubt'])}"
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
        case "desk_declined":
            yield "Nothing was done."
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


def _reading(d: Mapping[str, Any]) -> Iterator[str]:
    if d["by"] != BY_RULES:
        dropped = f", and threw away {d['dropped']} of its lines" if d.get("dropped") else ""
        yield f"Model {d['by']} read the message. Code checked that against the words{dropped}."
    elif d["is_sure"]:
        yield "The rules read the whole message."
    else:
        yield "The rules read the message, but could not place every word."
    for line in d["lines"]:
        remarks = [
            line["role"].replace("_", " ") + " in the model's view" * line["is_models"],
            "told in words" * line["is_told"],
            line["about"] and f"about {_in_line(line['about'])}",
        ]
        yield f"  {_in_line(line['quote'])} as {line['maths']} ({', '.join(filter(None, remarks))})"
    if d["intents"]:
        yield f"  Intents: {', '.join(d['intents'])}"
    if d["question"]:
        yield f"  A new problem: {_in_line(d['question'])}"


def _in_line(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def _quoted(text: str) -> str:
    return indent(text, "  │ ", lambda _: True)
