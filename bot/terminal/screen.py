"""What the terminal shows and reads. Piped, it prints only the replies."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any

from rich.console import Console, Group
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from core.catalogue import say
from core.course import Course
from core.display import to_unicode
from core.display.notation import plain
from core.display.spans import Span, SpanKind, spans
from core.messages import Reply

WIDEST = 100
EXAMPLES = ("example-problem", "example-work", "example-concept")

_CONTROLS = r"[\x00-\x08\x0b-\x1f\x7f-\x9f]"  # a reply must not be able to drive the terminal


class Screen:
    def __init__(self, language: str) -> None:
        self.language = language
        self._interactive = sys.stdin.isatty()
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._console.width = min(self._console.width, WIDEST)

    def welcome(self, course: Course, *, has_model: bool) -> None:
        if not self._interactive:
            return
        examples = [self._say(example) for example in EXAMPLES]
        examples += [entry.text for entry in course.problems[:1]]
        lines = Group(
            _text(f"{self._say('welcome')}\n"),
            _text(self._say("try"), "bold"),
            *(Padding(_text(example, "cyan"), (0, 2)) for example in examples),
            _text(f"\n{self._say('how-to-pick')}\n{self._say('how-to-leave')}", "dim"),
        )
        self._console.print(Panel(lines, title=_text(f"tutorgate · {course.name}"), padding=(1, 2)))
        if course.sets:
            self.remark(self._say("homework"))
        if not has_model:
            self.remark(self._say("no-model"))

    def messages(self) -> Iterator[str]:
        """A line that ends in a backslash continues on the next."""
        sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
        if self._interactive:
            import_module("readline")  # gives `input` its arrow keys and history
        lines: list[str] = []
        while (line := self._read(continued=bool(lines))) != "/quit":
            lines.append(line.removesuffix("\\").rstrip())
            if not line.endswith("\\"):
                if message := "\n".join(lines).strip():
                    yield message
                lines = []

    def _read(self, *, continued: bool) -> str:
        prompt = "    … " if continued else f"\n{self._say('you')} › "
        try:
            return input(prompt if self._interactive else "").strip()
        except (EOFError, KeyboardInterrupt):
            self.remark("")
            return "/quit"

    def thinking(self) -> AbstractContextManager[object]:
        return self._console.status(self._say("thinking")) if self._interactive else nullcontext()

    def show(self, reply: Reply, choices: Sequence[str], picture: Path | None = None) -> None:
        self.language = reply.language
        words = Text.assemble(
            (f"\n{self._say('tutor')} › ", "bold magenta"),
            *(_text(plain(span), _style(span)) for span in spans(reply.text)),
        )
        self._print(words)
        if reply.image:
            where = say(self.language, "image.at" if picture else "image.missing", path=picture)
            self._print(_text(where, "yellow"))
        if reply.badge:
            badge = _text(reply.badge.text, "bold green") + _text(f"\n{reply.badge.detail}")
            if self._console.is_terminal:
                self._console.print(Panel.fit(badge, border_style="green"))
            else:
                self._print(badge)
        for number, label in enumerate(choices, 1):
            self._print(Text.assemble((f"  /{number} ", "cyan"), _text(to_unicode(label), "dim")))

    def write(self, words: Sequence[Span]) -> None:
        self._print(Text.assemble("\n", *(_text(span.text, _style(span)) for span in words)))

    def picked(self, label: str) -> None:
        self.remark(to_unicode(label))

    def remark(self, words: str) -> None:
        if self._interactive:
            self._print(_text(words, "dim"))

    def refuse(self, key: str, **slots: int | str) -> None:
        self._print(_text(self._say(key, **slots), "yellow"))

    def _print(self, text: Text) -> None:
        self._console.print(text, soft_wrap=not self._console.is_terminal)

    def _say(self, key: str, **slots: Any) -> str:
        return say(self.language, f"terminal.{key}", **slots)


def _style(span: Span) -> str:
    return f"{'bold' if span.bold else ''} {'' if span.kind is SpanKind.TEXT else 'cyan'}".strip()


def _text(words: str, style: str = "") -> Text:
    return Text.assemble((re.sub(_CONTROLS, "", words), style))
