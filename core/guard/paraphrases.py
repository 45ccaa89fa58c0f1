"""What a text may be saying without writing it: 90° in "a right angle", 2n in "double n".

A guess here need not be right, since it counts only when it turns out to be the answer.
"""

import re
from collections.abc import Iterator

from core.guard import cues
from core.guard.context import Context
from core.guard.mentions import visible
from core.guard.naming import names_it
from core.guard.spoken import in_symbols, rules
from core.guard.targets import SecretForm, Told
from core.maths.evaluate import free_symbols

RECIPE_STEPS = range(2, 6)
_COEFFICIENT = re.compile(r"(?:^|[+→>=]) *(\d+) *(?=[A-Z])")
_COUNT = re.compile(r"(?<![A-Za-z\d)])\d+")


def paraphrases_it(text: str, lesson: Context) -> bool:
    said = in_symbols(cues.without_labels(cues.without(visible(text), "idiom", "no_label")))
    found = set(_values(said, in_symbols(visible(lesson.secret.problem)).lower()))
    for sentence in cues.sentences(said):
        found.update(_recipes(sentence, lesson))
        if _has_coefficients(sentence, lesson.secret.answer):
            return True
    return any(_is_the_answer(guess, lesson) for guess in found)


def _is_the_answer(guess: str, lesson: Context) -> bool:
    """The whole guess must be: 3:20 is not the answer 20."""
    wholes = (m for m in lesson.read(guess) if m.node == m.whole and not (m.before or m.after))
    wanted = [t for t in lesson.targets if isinstance(t, SecretForm) or t.told is Told.ANYHOW]
    return names_it(guess, lesson) or any(lesson.is_it(m, t) for m in wholes for t in wanted)


def _values(said: str, problem: str) -> Iterator[str]:
    """The problem's own wording gives nothing away."""
    for wording, value in rules("stands_for"):
        for found in wording.finditer(said):
            if found[0].lower() not in problem:
                yield found.expand(value)


def _recipes(sentence: str, lesson: Context) -> Iterator[str]:
    """The steps of "double it and add 3", done in turn to each of the answer's letters."""
    steps = sorted(
        (found.start(), found.expand(step))
        for wording, step in rules("recipe")
        for found in wording.finditer(sentence)
    )
    if len(steps) not in RECIPE_STEPS or cues.has(sentence, "both_sides"):
        return
    for form in (target for target in lesson.targets if isinstance(target, SecretForm)):
        for made in free_symbols(form.node):
            for _, step in steps:
                made = step.replace("@", f"({made})" if len(made) > 1 else made)
            yield made


def _has_coefficients(sentence: str, answer: str) -> bool:
    """Those of a balanced reaction, with or without its ones."""
    wanted = sorted(n for n in _COEFFICIENT.findall(answer) if n != "1")
    return (
        bool(wanted and re.search("→|->", answer))
        and wanted == sorted(n for n in _COUNT.findall(sentence) if n != "1")
        and cues.has(sentence, "coefficient")
        and not cues.has(sentence, "atoms", "example")
    )
