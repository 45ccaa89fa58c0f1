"""A teacher may call a given `distance` or `Mr`, which the grammar would read as a product."""

import re
from collections.abc import Mapping
from itertools import count

_WORD = r"(?!Δ.$)[^\W\d_]{2,}\w*"
_CONSTANTS = ("e", "i")
SHORTEST_RESULT = 4  # in bytes: the `ma` and `mgh` on the left of a formula are products


def in_letters(
    givens: Mapping[str, str], solution: str
) -> tuple[Mapping[str, str], str, Mapping[str, str]]:
    """Both with a letter for each such name, and what each of those letters means."""
    subjects = (line.partition("=")[0].strip() for line in solution.splitlines() if "=" in line)
    results = (name for name in subjects if len(name.encode()) >= SHORTEST_RESULT)
    taken = {*_CONSTANTS, *givens, *"".join(re.findall(r"(?<![^\W\d])\w{1,3}(?!\w)", solution))}
    letters: dict[str, str] = {}
    for name in dict.fromkeys([*givens, *results]):
        if re.fullmatch(_WORD, name):
            first = name[0] if name.isascii() else "z"
            choices = (f"{first}{number or ''}" for number in count())
            letters[name] = next(x for x in choices if x not in {*taken, *letters.values()})
    for name, letter in letters.items():
        solution = re.sub(rf"(?<![^\W\d]){re.escape(name)}(?!\w)", letter, solution)
    meanings = {letter: name.replace("_", " ") for name, letter in letters.items()}
    return {letters.get(name, name): value for name, value in givens.items()}, solution, meanings
