"""Values that each have a name: 雞23隻，兔12隻, or parts (a) and (b). Swapped names are wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.goals.goal import Goal, values_in
from core.goals.notation import Found, spelt, terms_in
from core.goals.value import Value
from core.maths.literals import amount, dimension
from core.maths.show import show
from core.maths.tree import Group, Node, Symbol, children, last_term, terms_of
from core.maths.verdict import INCORRECT, Judgement, Reason, Verdict, worst

Sides = tuple[set[str], set[str]]  # the words before a value, and after it


@dataclass(frozen=True)
class Labelled(Goal):
    @property
    def fits(self) -> bool:
        are_values = all(amount(last_term(each.node)) for each in self._found)
        return len(self._found) > 1 and are_values and all(self._labels)

    @cached_property
    def answer(self) -> Node:
        return Group("list", tuple(last_term(each.node) for each in self._found))

    @property
    def parts(self) -> int:
        return len(self._found)

    def labels(self, found: Sequence[Found]) -> Sequence[str]:
        """A student puts names before values or after them, and keeps to one way."""
        named = [[self._named(words) for words in sides] for sides in self._sides(found)]
        ways = [[sides[n] for sides in named] for n in (0, 1)]
        counts = [len(set(way) - {""}) for way in ways]
        either = [a or b if not (a and b) or a == b else "" for a, b in named]
        way = either if counts[0] == counts[1] else ways[counts.index(max(counts))]
        return [label or self._initialled(each) for label, each in zip(way, found, strict=True)]

    def has_part(self, piece: Node) -> bool:
        """Nothing says what a student's x stands for, so they must say it in words."""
        if (place := _place(piece)) is None:
            return self._is_plain or len(terms_of(piece)) == 1
        return self._judge(place, piece).verdict is not Verdict.INCORRECT

    def gathered(self, values: Sequence[Node]) -> Node:
        """In the key's order: each at its name's place, or else where it fits best."""
        placed = {place: last_term(v) for v in values if (place := _place(v)) is not None}
        loose = values_in(Group("list", tuple(v for v in values if _place(v) is None)))
        for value in sorted(loose, key=lambda v: not self._fitting(v)):
            free = [n for n in (*self._fitting(value), *range(self.parts)) if n not in placed]
            placed |= dict.fromkeys(free[:1], value)
        return Group("list", tuple(value for _, value in sorted(placed.items())))

    def compare(self, claim: Node) -> Judgement:
        values = children(claim) if isinstance(claim, Group) else (claim,)
        if len(values) == self.parts:
            judgement = worst(self._judge(n, value) for n, value in enumerate(values))
            is_swapped = all(map(self._fitting, values)) and judgement.verdict is Verdict.INCORRECT
            return replace(judgement, reason=Reason.SWAPPED) if is_swapped else judgement
        is_a_start = all(map(self._fitting, values))
        return Judgement(Verdict.CLOSE, Reason.MISSING_PART) if is_a_start else INCORRECT

    def written(self, earned: str) -> str:
        return self.problem.answer

    @cached_property
    def _found(self) -> Sequence[Found]:
        found = self.find(self.problem.answer)
        return [each for each in found if not self._is_name(each, found)]

    def _is_name(self, each: Found, found: Sequence[Found]) -> bool:
        """The 50 of 50元9枚 is from the problem, and says which coins the next value counts."""
        is_joined = each is not found[-1] and not re.search(_ends(), each.after) and each.after
        return bool(is_joined) and " " not in each.after and self.is_copied(each.node)

    def _sides(self, found: Sequence[Found]) -> list[Sides]:
        sides = [(set[str](), set[str]()) if self._is_name(x, found) else _around(x) for x in found]
        for index, each in enumerate(found[:-1]):
            sides[index + 1][0].update([each.text] if self._is_name(each, found) else [])
        return sides

    @cached_property
    def _labels(self) -> list[set[str]]:
        """The words on the side of each value that names it, apart from those that all share."""
        found = self.find(self.problem.answer)
        sides = [s for s, x in zip(self._sides(found), found, strict=True) if x in self._found]
        for side in (0, 1) if sides[0][0] else (1,):
            words = [each[side] for each in sides]
            labels = [each - set.intersection(*words) for each in words]
            if all(labels):
                return labels
        return [set()]

    @property
    def _is_plain(self) -> bool:
        """Its parts are lettered, or measure different things, so none is taken for another."""
        is_lettered = any(term.startswith("(") for term in self._labels[0])
        return is_lettered or len(set(map(dimension, children(self.answer)))) == self.parts

    def _initialled(self, found: Found) -> str:
        """The w of `w = 11` is the width."""
        head = terms_of(found.node)[0]
        letter = head.name.lower() if isinstance(head, Symbol) else " "
        return self._named({term for label in self._labels for term in label if term[0] == letter})

    def _named(self, words: set[str]) -> str:
        places = [n for n, label in enumerate(self._labels) if label & words]
        return f"q{places[0] + 1}" if len(places) == 1 else ""

    def _judge(self, place: int, value: Node) -> Judgement:
        part = replace(self.problem, answer=show(children(self.answer)[place]))
        return Value(part, self.find).judge(value)

    def _fitting(self, value: Node) -> list[int]:
        verdicts = (self._judge(n, value).verdict for n in range(self.parts))
        return [n for n, each in enumerate(verdicts) if each in (Verdict.CORRECT, Verdict.CLOSE)]


def _ends() -> str:
    return rf"[,;。]|\.\s|(?<![a-z]){spelt('and')}(?![a-z])"


def _around(found: Found) -> Sides:
    before, after = re.split(_ends(), found.before)[-1], re.split(_ends(), found.after)[0]
    parts = re.findall(
        r"(?i)(?<![a-z])(?:(?:part|for) ([a-h])\b|([a-h]|\d)[):]|第(.)小?題)", before
    )
    return terms_in(before) | {_lettered("".join(each)) for each in parts}, terms_in(after)


def _lettered(part: str) -> str:
    """(b), (2) and 第二題 are the same part."""
    place = max(row.find(part.lower()) for row in ("abcdefgh", "12345678", "一二三四五六七八"))
    return f"({place})"


def _place(piece: Node) -> int | None:
    name = terms_of(piece)[0]
    is_label = isinstance(name, Symbol) and re.fullmatch(r"q\d", name.name)
    return int(name.name[1]) - 1 if is_label and isinstance(name, Symbol) else None
