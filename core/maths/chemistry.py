"""Chemical formulas and equations: their atoms, their masses, and whether they balance."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import gcd, lcm

from core.maths.errors import MathsError
from core.maths.parsing.normalise import normalise

CHARGE = "charge"
MAX_LENGTH = 300
MAX_SPECIES = 10
MAX_ATOMS = 10**6
LAST_COMMON_ELEMENT = 56  # barium

_ARROW = re.compile(r"<?[-=]*(?:[→⟶⇌⇄↔⇒>≥]|=)>?")
_STATE = re.compile(r" ?(?:_\{)?\((?:s|l|g|aq)\)\}?|[↑↓]")
_PLUS = re.compile(r" ?\+ ?(?=[\dA-Za-z(\[])")
_COEFFICIENT = re.compile(r"(?:\(?(\d{1,4}(?:/[1-9]\d?|\.\d{1,2})?)\)? ?)?(.+)")
_CHARGE = re.compile(r"\^\{?\(?(?:(\d?)([-+])|([-+])(\d))\)?\}?$|(\d?)([-+])$")
_PART = re.compile(r"([A-Z][a-z]?|[(\[]|[)\]])([1-9]\d{0,2})?")


@dataclass(frozen=True, slots=True)
class Species:
    """Two are equal if they have the same atoms and charge, however they are written."""

    formula: str = field(compare=False)
    atoms: tuple[tuple[str, int], ...]  # in alphabetical order
    charge: int = 0

    def count(self, what: str) -> int:
        return self.charge if what == CHARGE else dict(self.atoms).get(what, 0)


Side = tuple[tuple[Fraction, Species], ...]


@dataclass(frozen=True, slots=True)
class Imbalance:
    what: str  # an element, or CHARGE
    left: Fraction
    right: Fraction


@dataclass(frozen=True, slots=True)
class Audit:
    out: tuple[Imbalance, ...]  # empty if it balances
    is_lowest: bool  # the coefficients are whole, with no common factor


@dataclass(frozen=True, slots=True)
class Reaction:
    left: Side
    right: Side

    def __str__(self) -> str:
        return " → ".join(" + ".join(map(_written, side)) for side in (self.left, self.right))

    @property
    def species(self) -> tuple[Species, ...]:
        return tuple(species for _, species in self.left + self.right)

    @property
    def coefficients(self) -> tuple[Fraction, ...]:
        return tuple(count for count, _ in self.left + self.right)

    def has_species_of(self, other: "Reaction") -> bool:
        """A student who changes a subscript has written another reaction."""
        sides = (self.left, other.left), (self.right, other.right)
        return all({s for _, s in ours} == {s for _, s in theirs} for ours, theirs in sides)


def _written(term: tuple[Fraction, Species]) -> str:
    count, species = term
    return ("" if count == 1 else f"{count}" + " " * (count.denominator > 1)) + species.formula


@cache
def atomic_masses() -> Mapping[str, Fraction]:
    import periodictable  # it takes a tenth of a second to import

    return {e.symbol: Fraction(str(e.mass)) for e in periodictable.elements if e.number}


def read_species(text: str, like: Sequence[Species] = ()) -> Species:
    """Such as Ca(OH)2, CuSO4·5H2O or SO4^2-. A formula in lower case is first sought in `like`."""
    formula = re.sub(r"_\{?(\d+)\}?", r"\1", _STATE.sub("", _plain(text))).strip()
    if formula in ("e", "e-", "e^-", "e^{-}"):
        return Species("e^-", (), -1)
    if formula.islower():
        known = (each.formula for each in like if each.formula.lower() == formula)
        formula = next(known, "") or re.sub("[a-z]+", lambda m: _capitalised(m[0]), formula)
    body, charge = _without_charge(formula)
    atoms: Counter[str] = Counter()
    for n, part in enumerate(re.split(r" ?[·.*] ?", body)):
        times = re.match(r"[1-9]\d?" if n else "", part)  # the 5 of ·5H2O
        number = times[0] if times else ""
        atoms += _scaled(_atoms(part.removeprefix(number)), int(number or 1))
    sign = f"^{abs(charge) if abs(charge) > 1 else ''}{'+' if charge > 0 else '-'}" * bool(charge)
    return Species(body + sign, tuple(sorted(atoms.items())), charge)


def _plain(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise MathsError("too-long", limit=MAX_LENGTH)
    return normalise(text, number_words=False)


def _capitalised(letters: str) -> str:
    """Only where there is one way: "nacl" is NaCl, but "co" is carbon monoxide or cobalt."""
    common = list(atomic_masses())[:LAST_COMMON_ELEMENT]

    def ways(rest: str) -> Iterator[str]:
        if not rest:
            yield ""
        for symbol in common:
            if rest.startswith(symbol.lower()):
                yield from (symbol + way for way in ways(rest[len(symbol) :]))

    found = list(ways(letters)) if len(letters) <= MAX_SPECIES else []
    if len(found) != 1:
        raise MathsError("not-a-formula", text=letters)
    return found[0]


def _without_charge(formula: str) -> tuple[str, int]:
    if not (found := _CHARGE.search(formula)):
        return formula, 0
    body, sign = formula[: found.start()], found[2] or found[3] or found[6]
    size = found[1] or found[4] or found[5]
    # With no ^, the 3 of Fe3+ is its charge, and the 4 of NH4+ counts atoms.
    if found[5] and not re.fullmatch(r"[A-Z][a-z]?|.*[\d\]]", body):
        body, size = body + found[5], ""
    return body, int(sign + (size or "1"))


def _atoms(formula: str) -> Counter[str]:
    parts = list(_PART.finditer(formula))
    if not parts or sum(len(part[0]) for part in parts) != len(formula):
        raise MathsError("not-a-formula", text=formula)
    groups: list[Counter[str]] = [Counter()]
    for name, count in (part.groups() for part in parts):
        if name in "([" and not count:
            groups.append(Counter())
        elif name in ")]" and len(groups) > 1:
            closed = groups.pop()
            groups[-1] += _scaled(closed, int(count or 1))
        elif name in atomic_masses():
            groups[-1][name] += int(count or 1)
        else:
            raise MathsError("not-a-formula", text=formula)
    if len(groups) > 1 or not 0 < groups[0].total() <= MAX_ATOMS:
        raise MathsError("not-a-formula", text=formula)
    return groups[0]


def _scaled(atoms: Counter[str], times: int) -> Counter[str]:
    return Counter({element: count * times for element, count in atoms.items()})


def read_reaction(text: str, like: Reaction | None = None) -> Reaction:
    """Such as 2H2 + O2 -> 2H2O. States are dropped."""
    sides = _ARROW.split(_STATE.sub("", _plain(text)).rstrip(".。?! "))
    if len(sides) != 2:
        raise MathsError("not-a-formula", text=text)
    known = like.species if like else ()
    left, right = (tuple(_term(t, known) for t in _PLUS.split(side.strip())) for side in sides)
    if len(left + right) > MAX_SPECIES:
        raise MathsError("too-hard")
    return Reaction(left, right)


def _term(text: str, like: Sequence[Species]) -> tuple[Fraction, Species]:
    found = _COEFFICIENT.fullmatch(text.strip())
    if not found or not (count := Fraction(found[1] or 1)):
        raise MathsError("not-a-formula", text=text)
    return count, read_species(found[2], like)


def find_reaction(line: str, like: Reaction | None = None) -> Reaction | None:
    """The longest equation in a line that may have words before and after it."""
    words = list(re.finditer(r"[^\s,:?，：？\u4e00-\u9fff]+", line[:MAX_LENGTH]))
    spans = [(a.start(), b.end()) for a in words[:12] for b in words[-12:] if a.start() < b.end()]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        is_cut = line[:start].rstrip().endswith("+") or line[end:].lstrip().startswith("+")
        with suppress(MathsError):
            if not is_cut:
                return read_reaction(line[start:end], like)
    return None


def _conserved(reaction: Reaction) -> list[str]:
    elements = (element for species in reaction.species for element, _ in species.atoms)
    return [*dict.fromkeys(elements), CHARGE]


def audit(reaction: Reaction) -> Audit:
    """Which elements, or the charge, differ between its sides."""

    def total(side: Side, what: str) -> Fraction:
        return sum((count * species.count(what) for count, species in side), Fraction(0))

    counted = (
        Imbalance(what, total(reaction.left, what), total(reaction.right, what))
        for what in _conserved(reaction)
    )
    counts = reaction.coefficients
    is_lowest = all(n.denominator == 1 for n in counts) and gcd(*map(int, counts)) == 1
    return Audit(tuple(each for each in counted if each.left != each.right), is_lowest)


def balanced(reaction: Reaction) -> Reaction:
    """In lowest whole numbers. Raises MathsError unless there is just one way."""
    import sympy  # it takes half a second to import

    split = len(reaction.left)
    rows = [
        [s.count(what) * (1 if n < split else -1) for n, s in enumerate(reaction.species)]
        for what in _conserved(reaction)
    ]
    ways = sympy.Matrix(rows).nullspace()
    if len(ways) != 1 or not all(count > 0 for count in ways[0]):
        raise MathsError("cannot-solve")
    scale = lcm(*(int(count.q) for count in ways[0]))
    terms = tuple(zip((Fraction(int(n * scale)) for n in ways[0]), reaction.species, strict=True))
    return Reaction(terms[:split], terms[split:])
