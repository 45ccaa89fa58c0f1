"""Twins of a question with no plain number to change: another power, ratio or substance."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

from core.catalogue import DEFAULT_LANGUAGE, language_of
from core.maths.chemistry import Reaction, atomic_masses, read_reaction, read_species
from core.maths.evaluate import free_symbols
from core.maths.solve import solve
from core.maths.solving.finishing import answer_text
from core.maths.solving.table import make_task
from core.maths.solving.task import Kind, Task
from core.problem import Problem
from core.reading.questions import read_task

# Simple, and yet seldom set, so that a twin is unlikely to be the next piece of homework.
FORMULAS = ("K2O", "C3H6", "N2O4", "Na2SO3", "K3PO4", "Li2CO3", "Al(OH)3", "Ca(NO2)2", "Mg3(PO4)2")
REACTIONS = (
    "Al + Br2 -> AlBr3",
    "Li + N2 -> Li3N",
    "K + O2 -> K2O",
    "C5H12 + O2 -> CO2 + H2O",
    "C4H8 + O2 -> CO2 + H2O",
    "Li + H2O -> LiOH + H2",
)
RAISES = (1, 2, 3, 4)
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_EXPONENT = re.compile(r"(\^[({]?)([2-9])(?![0-9.])|(?<![⁻⁰¹²³⁴-⁹])([²³⁴-⁹])(?![⁰¹²³⁴-⁹])")


def notation_twins(problem: Problem, task: Task, random: Random) -> Iterator[Problem]:
    """They have no hints, as the teacher's may speak of what has changed."""
    problem = replace(problem, hints=())
    for other in _other_substances(task, random):
        text = other.stated(language_of(problem.text, DEFAULT_LANGUAGE))
        yield replace(problem, text=text, task=other.text, answer=answer_text(other, solve(other)))
    for change in _rewordings(task, random):
        text, as_task = change(problem.text), change(problem.task)
        found = read_task(as_task or text) if text != problem.text else None
        if found and found.kind is task.kind:
            yield replace(problem, text=text, task=as_task, answer=answer_text(found, solve(found)))


def _other_substances(task: Task, random: Random) -> Iterator[Task]:
    """The most alike come first."""
    slots = {name: text for _, each in task.sentences for name, text in each}
    if task.reaction:
        shuffled = [read_reaction(each) for each in random.sample(REACTIONS, len(REACTIONS))]
        for other in sorted(shuffled, key=partial(_unlikeness, task.reaction)):
            if not other.has_species_of(task.reaction):
                yield make_task("balance", {"reaction": str(other)})
    elif any(key == "statement.molar-mass" for key, _ in task.sentences):
        own = slots["formula"]
        formulas = random.sample(FORMULAS, len(FORMULAS))
        for text in sorted(formulas, key=lambda each: ("(" in each) != ("(" in own)):
            species = read_species(text)
            masses = [f"{x} = {round(atomic_masses()[x])}" for x, _ in species.atoms]
            stated = {"masses": masses} if "masses" in slots else {}
            if species != read_species(own):
                yield make_task("molar-mass", {"formula": text, **stated})


def _unlikeness(own: Reaction, other: Reaction) -> int:
    return len({*own.species} ^ {*other.species}) + abs(len(own.species) - len(other.species))


def _rewordings(task: Task, random: Random) -> Iterator[Callable[[str], str]]:
    if task.kind is Kind.SOLVE and task.within:
        yield _with_the_other_ratio
    elif task.kind not in (Kind.SOLVE, Kind.FACTOR) and free_symbols(task.subject):
        yield from (partial(_raised, by) for by in random.sample(RAISES, len(RAISES)))


def _with_the_other_ratio(text: str) -> str:
    """Few sines belong to a tidy angle, but each of those is a tidy angle's cosine too."""
    return re.sub(r"(?<![A-Za-z])(sin|cos)(?!ec|ce|h)", _other_ratio, text)


def _other_ratio(found: re.Match[str]) -> str:
    return "cos" if found[0] == "sin" else "sin"


def _raised(by: int, text: str) -> str:
    """An exponent stays a single digit, as it may have no brackets."""

    def exponent(found: re.Match[str]) -> str:
        old = int(found[2]) if found[2] else SUPERSCRIPTS.index(found[3])
        new = (old - 2 + by) % 8 + 2
        return f"{found[1]}{new}" if found[2] else SUPERSCRIPTS[new]

    return _EXPONENT.sub(exponent, text)
