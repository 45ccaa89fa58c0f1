"""Fill each `<!-- generated: NAME -->` block of the manual from the code. Run `make docs`."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer.main

from bot.cli import app
from core.gate import GATE, PAUSED, Aim

DOCS = Path(__file__).parent
BLOCK = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)

AIMS = {
    Aim.GUIDE: "asks a guiding question",
    Aim.ASK_FOR_SETUP: "asks for the set-up, in fixed words",
    Aim.TURN_ROUND: "turns them round, pointing at the line where it can",
    Aim.ASK_FOR_MORE: "confirms what it can, and asks for the next step",
    Aim.AFFIRM: "affirms, and asks for the next step",
    Aim.REPORT: "gives the verdict or the value, and a badge for the answer",
    Aim.WAIT: "suggests a break",
}


def table(heads: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    heads = list(heads)
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def gate() -> str:
    rows = [(setup, move or "anything else", rule) for (setup, move), rule in GATE.items()]
    return table(
        ["Set-up", "The student", "Layer", "Calculator", "The tutor"],
        [
            (setup, move, f"`{rule.layer}`", rule.calculator, AIMS[rule.aim])
            for setup, move, rule in [*rows, ("any", "is paused", PAUSED)]
        ],
    )


def commands() -> str:
    return table(["Command", "Does"], _commands(typer.main.get_command(app), ()))


def _commands(command: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    if hasattr(command, "commands"):
        for name, child in command.commands.items():
            yield from _commands(child, (*path, name))
        return
    words = [
        f"[{each.opts[0]}]" if each.opts[0].startswith("-") else each.name.upper()
        for each in command.params
    ]
    yield f"`{' '.join([*path, *words])}`", " ".join(command.help.split("\n\n")[0].split())


def filled(page: Path) -> str:
    writers = {"gate": gate, "commands": commands}
    return BLOCK.sub(
        lambda block: block[1] + writers[block[2]]() + block[3], page.read_text("utf-8")
    )


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page), "utf-8")
