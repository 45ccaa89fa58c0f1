"""An identity to be shown: a chain that links its sides, through a form that is neither."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from core.goals.goal import Bearing, Goal, Needs
from core.goals.notation import Finder, has
from core.goals.pieces import definitions, is_piece, unpadded
from core.maths.comparing.sampling import equivalent
from core.maths.evaluate import free_symbols
from core.maths.shapes import outline
from core.maths.tree import Node, Symbol, chain, children, substituted, terms_of, walk
from core.maths.verdict import CORRECT, INCORRECT, Judgement


def identity_in(text: str, find: Finder) -> Node | None:
    """The true equation that the text asks to have shown."""
    equations = (terms_of(each.node) for each in find(text)) if has("proof", text) else ()
    return next(
        (chain(*sides) for sides in equations if len(sides) == 2 and equivalent(*sides)), None
    )


@dataclass(frozen=True)
class Identity(Goal):
    ladder = "identity"
    takes_any_value = False

    @property
    def fits(self) -> bool:
        """Unless the key holds some other result. It may quote the identities that it uses."""
        said = (terms_of(each.node) for each in self.find(self.problem.answer))
        return bool(identity_in(self.problem.text, self.find)) and all(
            self._is_whole(terms[-1]) or (len(terms) > 1 and equivalent(terms[0], terms[-1]))
            for terms in said
        )

    @property
    def needs(self) -> Needs:
        return Needs.NOTHING  # the chain is the answer

    @cached_property
    def answer(self) -> Node:
        """The identity itself, whatever the key says."""
        return identity_in(self.problem.text, self.find) or super().answer

    @cached_property
    def targets(self) -> tuple[Node, ...]:
        return ()

    def follow(
        self, line: Node, earlier: Sequence[Node], known: Collection[float]
    ) -> Bearing | None:
        earlier = [chain(*kept) for x in earlier if (kept := _without_names(x))]
        meanings = definitions(earlier)
        written = _without_names(line)
        if not (terms := [substituted(unpadded(term), meanings) for term in written]):
            return Bearing.RESTATES
        if isinstance(terms[0], Symbol) and len(terms) > 1 and not self._is_whole(terms[0]):
            return Bearing.ASIDE
        if not all(equivalent(a, b) for a, b in pairwise(terms)):
            return Bearing.BREAKS if free_symbols(line) else None
        if not self._is_whole(terms[0]):
            is_true = len(terms) > 1 or is_piece(line, self.maths, earlier)
            return None if not free_symbols(line) else Bearing.HOLDS if is_true else Bearing.ASIDE
        if not any(map(self._bridges, [*earlier, chain(*terms)])):
            return Bearing.RESTATES
        return Bearing.STATES if self._arrives(terms, earlier) else Bearing.HOLDS

    def gathered(self, values: Sequence[Node]) -> Node:
        return self.answer

    def compare(self, claim: Node) -> Judgement:
        return CORRECT if outline(claim) == outline(self.answer) else INCORRECT

    def _is_whole(self, term: Node) -> bool:
        return equivalent(term, terms_of(self.answer)[0])

    def _side(self, term: Node) -> int | None:
        sides = [outline(side) for side in terms_of(self.answer)]
        return sides.index(shape) if (shape := outline(unpadded(term))) in sides else None

    def _bridges(self, line: Node) -> bool:
        """It rewrites a side, or truly rewrites a piece of one."""
        terms = [unpadded(term) for term in terms_of(line)]
        if self._is_whole(terms[0]):
            return any(self._side(term) is None and not self._holds_a_side(term) for term in terms)
        shapes = {outline(term) for term in terms}
        pieces = {outline(part) for part in walk(self.answer) if children(part)}
        return len(shapes) > 1 and bool(shapes & pieces) and equivalent(terms[0], terms[-1])

    def _holds_a_side(self, term: Node) -> bool:
        """(2n + 1) + 7 - 7 is only padding. But sin x may well be a part of a real step."""
        longer = max(terms_of(self.answer), key=lambda side: len(list(walk(side))))
        return outline(longer) in map(outline, walk(term))

    def _arrives(self, terms: Sequence[Node], earlier: Sequence[Node]) -> bool:
        """At the side that it did not start from, or where the work from the other side ended."""
        starts = [self._side(terms_of(line)[0]) for line in (*earlier, chain(*terms))]
        start = next((side for side in starts if side is not None), None)
        end = self._side(terms[-1])
        if end is not None:
            shorter = min((1, 0), key=lambda n: len(list(walk(terms_of(self.answer)[n]))))
            return end != start if start is not None and len(terms) > 1 else end in (1, shorter)
        return starts[-1] is not None and any(
            side == 1 - starts[-1] and outline(terms_of(line)[-1]) == outline(terms[-1])
            for side, line in zip(starts, earlier, strict=False)
        )


def _without_names(line: Node) -> list[Node]:
    """The grammar reads LHS as three letters."""
    return [term for term in terms_of(line) if free_symbols(term) not in (set("LHS"), set("RHS"))]
