"""A word or a phrase: "isosceles", "yes", "does not exist"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from rapidfuzz.distance import OSA

from core.catalogue import catalogue, languages
from core.goals.goal import Needs, Spotted
from core.goals.notation import Spot, as_typed, has, spelt, terms_in
from core.maths.evaluate import free_symbols
from core.maths.parsing.markup import plain
from core.maths.verdict import CORRECT, INCORRECT, Judgement, Reason, Verdict

SHORTEST_TO_MISSPELL = 7
_TERM = r"[A-Za-z-]{3,20}(?: [a-z]{1,20})?|[\u4e00-\u9fff]{1,5}"
_SEPARATOR = re.compile(r"\s*(?:[/|;]| or |或)\s*")


@dataclass(frozen=True)
class Words(Spotted):
    ladder = "words"

    @property
    def fits(self) -> bool:
        """Not "twelve", "no solutions", "pi", or a product of the problem's letters."""
        key = self._key
        if not re.search(r"[^\W\d]", key) or re.search(r"[\d\\=^+*<>(√π∞]", key):
            return False
        if any(not (each.before or each.after) for each in self.find(key)):
            return bool(self._family) and self.task is None
        letters = set(re.findall(r"\b[A-Za-z]\b", self.problem.text)).union(
            *map(free_symbols, self.maths), self.problem.givens, " /-"
        )
        return bool(self._family) or not (set(key) <= letters or key in ("pi", "e", "i"))

    @property
    def needs(self) -> Needs:
        return Needs.A_REASON

    def spot(self, text: str) -> Iterator[Spot]:
        """A last word that is none of the known ones is spotted too, or silence would tell."""
        yield from (known := list(self._known(text)))
        last = re.search(rf"(?:^|{spelt('is')})\s*({_TERM})\W*$", text)
        if (
            last
            and terms_in(last[1])
            and not any(s.start <= last.start(1) <= s.end + 3 for s in known)
        ):
            yield Spot(*last.span(1), "", True, is_common=True)

    def _known(self, text: str) -> Iterator[Spot]:
        for spelling, meant in sorted(self._spellings.items(), key=lambda pair: -len(pair[0])):
            for found in re.finditer(as_typed(spelling), text):
                yield Spot(*found.span(), meant, True, is_common=not terms_in(spelling))
        for word in re.finditer(rf"[A-Za-z]{{{SHORTEST_TO_MISSPELL},}}", text):
            for spelling, meant in self._spellings.items():
                if _is_misspelt(word[0].lower(), spelling):
                    yield Spot(*word.span(), meant, is_word=True)

    def check(self, claim: str) -> Judgement:
        if claim not in self._spellings.values():
            return Judgement(Verdict.UNCLEAR, Reason.OTHER_WORD)
        return CORRECT if claim == self._accepted[0] else INCORRECT

    @cached_property
    def _key(self) -> str:
        """What follows a yes or a no only explains it."""
        key = plain(self.problem.answer).strip(" .。$")
        head = re.split("[,:(]", key)[0].strip()
        return head if any(head.casefold() in member for member in _all_members()) else key

    @cached_property
    def _accepted(self) -> list[str]:
        return [each for each in _SEPARATOR.split(self._key) if each]

    @cached_property
    def _family(self) -> list[list[str]]:
        """The terms that the key is one of, each in all its spellings."""
        nouns = terms_in(self.problem.text)  # "right triangle" is "right", of a triangle
        said = {each.casefold() for each in self._accepted}
        said |= {
            each[:cut].strip()
            for each in said
            for cut in range(2, len(each))
            if terms_in(each[cut:]) and terms_in(each[cut:]) <= nouns
        }
        for family in _families():
            for member in family:
                if said & set(member):
                    return [member, *(other for other in family if other is not member)]
        return []

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """Each with the term that it stands for. Rivals are the key's family, and its "or"."""
        own, *rivals = self._family or [[]]
        offered = re.findall(rf"([a-z]+),? (?=(?:[a-z]+,? )*{spelt('or')} )", self.problem.text)[
            -1:
        ]
        offered += re.findall(rf" {spelt('or')} (?:an? )?([a-z]+)\W*$", self.problem.text)
        spellings = {word: word for word in offered if not has("empty", word)}
        spellings |= {spelling: member[0] for member in rivals for spelling in member}
        return spellings | dict.fromkeys(
            [*own, *map(str.casefold, self._accepted)], self._accepted[0]
        )


def _is_misspelt(word: str, spelling: str) -> bool:
    """Not at its start, where endothermic and exothermic differ."""
    is_long = len(spelling) >= SHORTEST_TO_MISSPELL and word[:2] == spelling[:2]
    return is_long and OSA.distance(word, spelling, score_cutoff=1) == 1


@cache
def _families() -> list[list[list[str]]]:
    """Under `terms.`, every language lists the same terms in the same order."""
    books = [catalogue(language) for language in languages()]
    keys = (key for key in books[0] if key.startswith("terms."))
    families = (zip(*(book[key] for book in books), strict=True) for key in keys)
    return [["|".join(member).split("|") for member in members] for members in families]


def _all_members() -> Iterator[list[str]]:
    return (member for family in _families() for member in family)
