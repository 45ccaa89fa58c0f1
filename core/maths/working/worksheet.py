"""What a piece of working has established so far, and whether one more statement follows."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial

from core.maths.comparing.sampling import equivalent, same_relation
from core.maths.computing.units import units_in
from core.maths.computing.writing import as_node
from core.maths.errors import MathsError
from core.maths.evaluate import Amount, branches, evaluate, free_symbols
from core.maths.rearrange import rearranged
from core.maths.shapes import is_collected
from core.maths.show import show
from core.maths.solving.systems import solve_system
from core.maths.tree import (
    Call,
    Group,
    Node,
    Number,
    Relation,
    Symbol,
    Unit,
    every,
    rewrite,
    substituted,
    walk,
)
from core.maths.working.agreement import FIGURES, agree, literal
from core.maths.working.angles import TURNS, Angle, ratios
from core.maths.working.narrowing import Narrowing, is_equation, stated_values

# A value that has grown past this by substitution is kept as a number.
MAX_VALUE_NODES = 60
_FUNCTION = re.compile(r"d(?P<y>\w)/d\w|(?P<f>\w)(?P<primes>'*)(?:\((?:(?P<at>-?\d+)|\w)\))?")


class DoesNotFollow(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Place:
    line: int
    roughly: bool = False
    later: Sequence[frozenset[str]] = ()  # the letters of each statement still to come


@dataclass(frozen=True, slots=True)
class Worksheet:
    units: frozenset[Unit] = frozenset()  # all that the work uses
    values: Mapping[str, Node] = field(default_factory=dict)
    unknowns: Mapping[str, Narrowing] = field(default_factory=dict)
    angles: Mapping[str, Angle] = field(default_factory=dict)
    formulas: tuple[Relation, ...] = ()  # equations in several letters
    inequality: Relation | None = None  # the last in several letters
    has_rearranged: bool = False

    def after(self, statement: Node, place: Place) -> "Worksheet":
        """Raises DoesNotFollow. A statement that nothing above bears on is a given."""
        statement = rewrite(statement, self._root_name)
        letters = free_symbols(statement)
        if angle := self._angle_in(statement):
            return self._about_angle(angle, statement, place)._with_consequences()
        if len(letters) == 1:
            return self._about(min(letters), statement, place)._with_consequences()
        if isinstance(statement, Relation) and is_equation(statement):
            return self._formula(statement, place)._with_consequences()
        if isinstance(statement, Group) and statement.kind == "or":
            self._check_cases(statement)
        return self._inequality(statement) if isinstance(statement, Relation) else self

    def _check_cases(self, cases: Group) -> None:
        """Under one polynomial equation, x = k and x = -k must each be a root of it."""
        match self.formulas:
            case (formula,) if free_symbols(formula) == free_symbols(cases) and not self.values:
                solved = (case for case in cases.items if _subject(case))
                if not every(Call, formula) and not all(_solves(case, formula) for case in solved):
                    raise DoesNotFollow

    def _inequality(self, statement: Relation) -> "Worksheet":
        """In several letters, one that only makes a letter the subject must match the last."""
        last = self.inequality
        if last and free_symbols(last) == free_symbols(statement):
            is_subject = isinstance(statement.terms[0], Symbol)
            is_rearranged = is_subject and _numbers(statement) == _numbers(last)
            if is_rearranged and not same_relation(statement, last):
                raise DoesNotFollow
        return replace(self, inequality=statement)

    def without(self, letters: frozenset[str]) -> "Worksheet":
        """With these letters free again, and all that was worked out from them."""
        linked = letters.union(*(s for f in self.formulas if (s := free_symbols(f)) & letters))
        return replace(
            self,
            values={name: value for name, value in self.values.items() if name not in linked},
            unknowns={name: each for name, each in self.unknowns.items() if name not in linked},
            angles={name: each for name, each in self.angles.items() if name not in linked},
            formulas=tuple(f for f in self.formulas if free_symbols(f) != letters),
        )

    def filled_in(self, node: Node) -> Node:
        return substituted(node, self.values)

    def agree(self, first: Node, second: Node, place: Place) -> bool:
        return agree(first, second, roughly=place.roughly, units=self.units)

    def meaning_of(self, name: str) -> Node | None:
        """What y', f''(x) or f(2) stands for, where y or f(x) was given."""
        if not (found := _FUNCTION.fullmatch(name)):
            return None
        letter, order = (found["y"], 1) if found["y"] else (found["f"], len(found["primes"]))
        for formula in self.formulas:
            head, body = formula.terms[:2]
            if len(letters := free_symbols(body)) != 1 or not (order or found["at"]):
                continue
            (variable,) = letters
            if head in (Symbol(letter), Symbol(f"{letter}({variable})")):
                for _ in range(order):
                    body = Call("diff", (body, Symbol(variable)))
                if not found["at"]:
                    return body
                value = evaluate(body, {variable: Amount(Fraction(found["at"]))})
                return as_node(value, figures=FIGURES)
        return None

    def _root_name(self, part: Node) -> Node | None:
        """x1 and x2 are roots of x."""
        if isinstance(part, Symbol) and (stem := part.name.rstrip("_0123456789")) in self.unknowns:
            return Symbol(stem) if len(self.unknowns[stem].allowed) > 1 else None
        return None

    def _about(self, letter: str, statement: Node, place: Place) -> "Worksheet":
        if letter in self.unknowns:
            return self._narrowed(self.unknowns[letter], statement, place)
        if self._has_several_values(letter):
            return self
        if letter in self.values:
            if is_equation(statement):
                self._check(statement, place)
            return self._noting(letter, statement)
        if is_equation(statement) and (units_in(statement) or len(stated_values(statement)) == 1):
            value = rearranged(statement, letter) if isinstance(statement, Relation) else None
            return self._knowing(letter, value) if value else self
        return self._following(Narrowing.opened_by(statement, letter))

    def _angle_in(self, statement: Node) -> str | None:
        """The unknown of a trigonometric equation, if this is one or goes on from one."""
        letters = free_symbols(statement)
        for letter in sorted(letters) if is_equation(statement) else ():
            if letter in self.angles and letters <= {letter} | TURNS:
                return letter
            if letters == {letter} and letter not in self.values and ratios(statement, letter):
                return letter
        return None

    def _about_angle(self, letter: str, equation: Node, place: Place) -> "Worksheet":
        if letter not in self.angles:
            angle = Angle.opened_by(equation, letter)
        elif after := self.angles[letter].after(
            equation, place.line, partial(self.agree, place=place)
        ):
            angle = after
        else:
            raise DoesNotFollow
        sheet = replace(self, angles={**self.angles, letter: angle})
        match stated_values(equation):
            case [value]:
                return sheet._knowing(letter, value)
        return sheet

    def _has_several_values(self, letter: str) -> bool:
        """Whether it depends on an unknown with several roots, as y does where curves cross."""
        several = {name for name, each in self.unknowns.items() if len(each.allowed) > 1}
        return any(letter in (s := free_symbols(f)) and s & several for f in self.formulas)

    def _narrowed(self, so_far: Narrowing, statement: Node, place: Place) -> "Worksheet":
        letter, above = so_far.unknown, so_far.statement
        if is_equation(above) and not is_equation(statement):
            return self._following(so_far.given(statement))
        if _is_exclusion(above) or (is_equation(statement) and not is_equation(above)):
            # Beside an unsolved inequality, an equation only finds where its sides cross.
            if not stated_values(above):
                return self
            opened = Narrowing.opened_by(statement, letter)
            return self._following(opened.given(above) if is_equation(statement) else opened)
        if _is_exclusion(statement):
            return self
        narrowed = so_far.after(statement, place.line, partial(self.agree, place=place))
        is_condition = so_far.is_opening and not is_equation(above) and stated_values(above)
        if is_condition and not stated_values(statement) and (not narrowed or narrowed.cases):
            # x > 0 is solved already, so an unsolved inequality under it is the problem itself.
            return self._following(Narrowing.opened_by(statement, letter).under(above))
        if narrowed is None:
            raise DoesNotFollow
        sheet = self._following(narrowed)
        if letter in sheet.values and units_in(statement) and stated_values(statement):
            # From here on it is a quantity, which may be converted.
            others = {name: each for name, each in sheet.unknowns.items() if name != letter}
            sheet = replace(sheet, unknowns=others)
        return sheet._noting(letter, statement) if letter in sheet.values else sheet

    def _following(self, narrowing: Narrowing) -> "Worksheet":
        sheet = replace(self, unknowns={**self.unknowns, narrowing.unknown: narrowing})
        match narrowing.allowed:
            case (root,) if root.is_point and narrowing.unknown not in self.values:
                return sheet._knowing(narrowing.unknown, literal(root.low))
        return sheet

    def _knowing(self, letter: str, value: Node) -> "Worksheet":
        if sum(1 for _ in walk(value)) > MAX_VALUE_NODES:
            value = as_node(evaluate(value), figures=FIGURES)
        return replace(self, values={**self.values, letter: value})

    def _noting(self, letter: str, statement: Node) -> "Worksheet":
        """Later lines use the value as the student last wrote it, rounded or converted."""
        match stated_values(statement):
            case [value] if is_equation(statement):
                if units_in(value) or not units_in(self.values[letter]):
                    return self._knowing(letter, value)
        return self

    def _check(self, statement: Node, place: Place) -> None:
        """With every value known, one of the statement's options must hold."""
        options = (o for equation in every(Relation, statement) for o in branches(equation))
        if not any(self._holds(option, place) for option in options):
            raise DoesNotFollow

    def _holds(self, equation: Node, place: Place) -> bool:
        assert isinstance(equation, Relation)
        left, right = sorted(equation.terms, key=lambda side: not free_symbols(side))
        return self.agree(self.filled_in(left), self.filled_in(right), place)

    def _formula(self, equation: Relation, place: Place) -> "Worksheet":
        letters = free_symbols(equation)
        still_open = letters - self.values.keys()
        if not still_open:
            self._check(equation, place)
            return self
        if len(still_open) == 1 and min(still_open) in self.unknowns:
            return self._about(min(still_open), self.filled_in(equation), place)
        alike = [formula for formula in self.formulas if free_symbols(formula) == letters]
        if any(same_relation(equation, f, positive=True) or _solves(equation, f) for f in alike):
            return replace(self, has_rearranged=True)
        if alike and not self._joins_system(equation, alike, place):
            raise DoesNotFollow
        return replace(self, formulas=(*self.formulas, equation))

    def _joins_system(self, equation: Relation, alike: list[Relation], place: Place) -> bool:
        """Whether a second equation in the same letters is a given, and no slip in rearranging."""
        letters = free_symbols(equation)
        if len(alike) >= len(letters) or len(branches(equation)) > 1:
            return True
        is_new = not _numbers(equation) <= _numbers(alike[0])
        isolates = any(isinstance(side, Symbol) for side in equation.terms)
        is_graph = letters == set("xy")
        eliminates = any(later < letters for later in place.later)
        if eliminates:
            return is_new or (len(letters) == 2 and (is_graph or not isolates))
        # y = 2x + 1 leaves nothing to work out, so another y = … is a second line on the graph.
        is_second = equation.terms[0] == alike[0].terms[0] and is_collected(alike[0].terms[1])
        is_given = not isolates or (is_second and is_graph and "(" not in show(alike[0]))
        return is_new and is_given and not self.has_rearranged and letters not in place.later

    def _with_consequences(self) -> "Worksheet":
        """With each value that the formulas now fix."""
        sheet = self
        for _ in self.formulas:
            before = sheet
            with suppress(MathsError):
                sheet = sheet._with_next_consequence()
            if sheet is before:
                break
        return sheet

    def _with_next_consequence(self) -> "Worksheet":
        pending = [f for f in map(self.filled_in, self.formulas) if free_symbols(f)]
        equations = [each for each in pending if isinstance(each, Relation)]
        for equation in equations:
            letter, *others = free_symbols(equation)
            if others or letter in self.unknowns:
                continue
            if not units_in(equation):
                return self._following(Narrowing.opened_by(equation, letter))
            if value := rearranged(equation, letter):
                return self._knowing(letter, value)
        if len(equations) < 2 or any(map(units_in, equations)):
            return self
        sheet = self
        match solve_system(equations):
            case (solution,):
                for letter, size in solution.items():
                    sheet = sheet._knowing(letter, literal(size))
        return sheet


def _subject(equation: Node) -> str | None:
    match equation:
        case Relation((Symbol(name), value), ("=",)) if name not in free_symbols(value):
            return name
    return None


def _solves(equation: Node, formula: Relation) -> bool:
    """Whether it gives a letter a value that makes the formula hold, whatever the others are."""
    if not (isinstance(equation, Relation) and (letter := _subject(equation))):
        return False
    return all(
        equivalent(*(substituted(side, {letter: value}) for side in formula.terms[:2]))
        for value in branches(equation.terms[1])
    )


def _numbers(node: Node) -> set[Node]:
    return {*every(Number, node)}


def _is_exclusion(statement: Node) -> bool:
    return any("≠" in relation.signs for relation in every(Relation, statement))
