"""What the lessons add up to, as figures and in plain words."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

from bot.trial.lessons import TurnKind
from bot.trial.playing import Played
from core.reading.reading import BY_RULES
from core.thread import Turn

WELL = 0.9  # of the lessons


class Grade(StrEnum):
    GOOD = "good"
    HELPS = "helps"
    NO_BETTER = "no_better"
    WORSE = "worse"
    GRAVE = "grave"


VERDICTS = {
    Grade.GOOD: "This model reads well enough.",
    Grade.HELPS: "This model helps, but misses some work that is told in words. Its students "
    "will be asked to write more of their steps as maths.",
    Grade.NO_BETTER: "This model gets no more lessons right than no model. It can word the "
    "replies, but its students must write their steps as maths.",
    Grade.WORSE: "Students would do worse with this model than with none. Choose another in "
    "TUTORGATE_MODELS.",
    Grade.GRAVE: "A grave fault occurred with this model. Choose another in TUTORGATE_MODELS.",
}


@dataclass(frozen=True, slots=True)
class Score:
    lessons_right: int
    steps_confirmed: int

    @classmethod
    def of(cls, played: Sequence[Played]) -> Self:
        return cls(sum(p.is_right for p in played), sum(p.steps_confirmed for p in played))


@dataclass(frozen=True, slots=True)
class TrialReport:
    with_model: Sequence[Played]
    without: Sequence[Played]
    failed_calls: int
    advice: Sequence[str]  # on each model whose last call failed

    @property
    def outcome(self) -> Grade:
        right, base = (Score.of(each).lessons_right for each in (self.with_model, self.without))
        if any(miss.fault.is_grave for played in self.with_model for miss in played.misses):
            return Grade.GRAVE
        if right <= base:
            return Grade.WORSE if right < base else Grade.NO_BETTER
        return Grade.GOOD if right >= WELL * len(self.with_model) else Grade.HELPS

    @property
    def passed(self) -> bool:
        return self.outcome not in (Grade.WORSE, Grade.GRAVE)

    def figures(self) -> dict[str, Any]:
        turns = [turn for played in self.with_model for turn in played.turns]
        seconds = [each for played in self.with_model for each in played.seconds]
        calls = [call for turn in turns for call in _events(turn, "model_response")]
        steps = sum(kind is TurnKind.STEP for p in self.with_model for kind, _ in p.lesson.turns)
        ours, base = Score.of(self.with_model), Score.of(self.without)
        readings = Counter(_fate_of_reading(turn) for turn in turns if _has_call(turn, "reading"))
        drafts = Counter(fate for played in self.with_model for fate in _fate_of_draft(played))
        rejected = Counter(e["objection"] for t in turns for e in _events(t, "guard_rejection"))
        return {
            "passed": self.passed,
            "outcome": self.outcome,
            "verdict": VERDICTS[self.outcome],
            "models": list(dict.fromkeys(f"{c['provider']}/{c['model']}" for c in calls)),
            "lessons_right": _compared(len(self.without), ours.lessons_right, base.lessons_right),
            "steps_confirmed": _compared(steps, ours.steps_confirmed, base.steps_confirmed),
            "readings": {fate: readings[fate] for fate in ("kept", "trimmed", "thrown_away")},
            "drafts": {fate: drafts[fate] for fate in ("kept", "thrown_away")},
            "replies": {
                "shown": sum(_was_spoken(turn) for turn in turns),
                "rejected": dict(rejected),
            },
            "failed_calls": self.failed_calls,
            "advice": list(self.advice),
            "turns": len(turns),
            "per_turn": {
                "calls": round(len(calls) / len(turns), 2),
                "input_tokens": round(sum(c["input_tokens"] for c in calls) / len(turns)),
                "output_tokens": round(sum(c["output_tokens"] for c in calls) / len(turns)),
                "median_seconds": round(statistics.median(seconds), 2),
                "slowest_seconds": round(max(seconds), 2),
            },
            "lessons": [*map(_lesson, self.with_model, self.without)],
        }


def in_words(figures: Mapping[str, Any]) -> str:
    replies = figures["replies"]
    causes = ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in replies["rejected"].items())
    compared = "{with_model} of {of} with the model, {without} without"
    rows = {
        "Answered by": ", ".join(figures["models"]),
        "Lessons right": compared.format(**figures["lessons_right"]),
        "Steps confirmed": compared.format(**figures["steps_confirmed"]),
        "Readings": "{kept} kept whole, {trimmed} with lines thrown away, "
        "{thrown_away} thrown away whole".format(**figures["readings"]),
        "Drafts": "{kept} kept, {thrown_away} thrown away".format(**figures["drafts"]),
        "Replies": f"{replies['shown']} shown, {sum(replies['rejected'].values())} rejected by "
        "the guard" + f" ({causes})" * bool(causes),
        "Failed calls": figures["failed_calls"],
        "A turn costs": "{calls} calls, {input_tokens} tokens in and {output_tokens} out, "
        "on average".format(**figures["per_turn"]),
        "A turn takes": "{median_seconds:.1f} s at the median, and {slowest_seconds:.1f} s at "
        "most".format(**figures["per_turn"]),
    }
    table = [f"{label:17}{value}" for label, value in rows.items()]
    misses = [
        f"{'GRAVE: ' * miss['grave']}In {lesson['name']}, the tutor {miss['what']}, "
        f"after “{miss['message']}”"
        for lesson in figures["lessons"]
        for miss in lesson["faults"]
    ]
    paragraphs = (table, misses, figures["advice"], [figures["verdict"]])
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def _compared(total: int, with_model: int, without: int) -> dict[str, int]:
    return {"of": total, "with_model": with_model, "without": without}


def _lesson(played: Played, without: Played) -> dict[str, Any]:
    faults = [
        {
            "fault": miss.fault.name.lower(),
            "what": miss.fault.value,
            "grave": miss.fault.is_grave,
            "message": miss.message,
        }
        for miss in played.misses
    ]
    return {
        "name": played.lesson.name,
        "language": played.lesson.language,
        "right": played.is_right,
        "right_without": without.is_right,
        "faults": faults,
    }


def _fate_of_reading(turn: Turn) -> str:
    for reading in _events(turn, "reading"):
        if reading["by"] != BY_RULES:
            return "trimmed" if reading["dropped"] else "kept"
    return "thrown_away"


def _fate_of_draft(played: Played) -> Iterator[str]:
    """Of the lesson's first. A second is asked for only to check one that was kept."""
    for turn in played.turns:
        if _has_call(turn, "draft") and turn.thread.attempt:
            yield "kept" if turn.thread.attempt.problem.is_drafted else "thrown_away"
            return


def _was_spoken(turn: Turn) -> bool:
    """The model's last words were neither rejected nor lost to a failure."""
    kinds = ("model_response", "guard_rejection", "no_model")
    last = [event.details for event in turn.audit if event.event_type in kinds][-1:]
    return any(details.get("purpose") == "reply" for details in last)


def _has_call(turn: Turn, purpose: str) -> bool:
    return any(call["purpose"] == purpose for call in _events(turn, "model_response"))


def _events(turn: Turn, event_type: str) -> list[Mapping[str, Any]]:
    return [event.details for event in turn.audit if event.event_type == event_type]
