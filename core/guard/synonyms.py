"""Whether a text gives an answer another name: CO₂ for carbon dioxide, or rises for increases."""

import re
import unicodedata
from functools import cache

from core.catalogue import catalogue, languages
from core.goals.notation import terms_in
from core.goals.words import Words
from core.guard import cues
from core.guard.context import Context
from core.guard.mentions import visible
from core.phrases import wordings

SHORTEST_TO_INFLECT = 7  # "means" is no form of mean, nor "squared" of square


def renames_it(text: str, lesson: Context) -> bool:
    """A name that the problem uses too counts only when it is stated of what is asked for."""
    problem, answer = _flat(lesson.secret.problem), _flat(lesson.secret.answer)
    for names in _synonyms():
        if not names.search(answer) or terms_in(names.sub(" ", answer)) - terms_in(problem):
            continue
        is_given = bool(names.search(problem))
        for sentence in (cues.statements if is_given else cues.sentences)(_flat(text)):
            if is_given and cues.has(sentence, "supposing", "prompting"):
                continue
            for clause in filter(names.search, cues.clauses(sentence)):
                is_about_it = not is_given or terms_in(clause) & lesson.wanted
                if is_about_it and not cues.has(clause, "either"):
                    return True
    return False


def inflects_it(text: str, lesson: Context) -> bool:
    """As "refracted" does for refraction, unless the problem has a form of the word too."""
    ending = f"{wordings('guard.endings')}?"
    word = re.fullmatch(rf"(?i)(?:the |an? |it )?([a-z]{{4,30}}?){ending}\.?", lesson.secret.answer)
    if not (word and len(word[0]) >= SHORTEST_TO_INFLECT and isinstance(lesson.goal, Words)):
        return False
    forms = re.compile(rf"(?ai)\b{word[1]}{ending}\b")
    said = filter(forms.search, cues.clauses(visible(text)))
    return not forms.search(lesson.secret.problem) and any(not cues.has(c, "either") for c in said)


def _flat(text: str) -> str:
    """So that every way to write a subscript reads as CO2."""
    return re.sub("[_{}]", "", unicodedata.normalize("NFKC", visible(text)))


@cache
def _synonyms() -> list[re.Pattern[str]]:
    listed = zip(*(catalogue(language)["guard.synonyms"] for language in languages()), strict=True)
    edge = r"(?:(?<![a-z\d])|(?![a-z\d]))"
    return [re.compile(f"(?i){edge}(?:{'|'.join(names)}){edge}") for names in listed]
