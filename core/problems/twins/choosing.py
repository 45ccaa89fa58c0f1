"""Other numbers to try, and what makes one number as good as another."""

from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from random import Random

from core.maths.literals import same
from core.problems.twins.numerals import Numeral

Changes = dict[Fraction, Fraction]  # from each number of the text to the one in its place

DRAWS = 240
FIRST_SCALED = 30
SCALES = (Fraction(2), Fraction(3), Fraction(1, 2), Fraction(4), Fraction(5), Fraction(1, 10))
STRETCHES = (*((scale, 0) for scale in SCALES), *((Fraction(1), shift) for shift in (1, 2, 3)))
FEWEST_STEPS = 4
MOST_PLACES = 3
MAX_DENOMINATOR = 1000
MAX_GROWTH = 30


def choices(
    varying: Sequence[Numeral],
    peers: Collection[Fraction] | None,
    random: Random,
    fitted: Callable[[Changes], Changes],
) -> Iterator[Changes]:
    """At first every number changes, and later fewer. `fitted` aims a draw at a tidy answer.

    Unless `peers` is None, the new numbers keep their order of size among themselves and those.
    """
    values = sorted({each.value for each in varying})
    seen: list[Changes] = []
    for draw in range(DRAWS if values else 0):
        # Little else keeps a right-angled triangle whole, or a sequence regular.
        if draw > FIRST_SCALED and draw % 4 == 0:
            scale, shift = random.choice(STRETCHES)
            stretched = ((each, each.value * scale + shift) for each in varying)
            changes = {each.value: new for each, new in stretched if new < each.limits[1]}
        else:
            moved = [old for old in values if random.random() >= min(2 * draw / DRAWS, 0.6)]
            drawn = sorted(another(old, random) for old in moved)
            changes = fitted({old: old for old in values} | dict(zip(moved, drawn, strict=True)))
        changes = {old: new for old, new in changes.items() if old != new}
        if changes and changes not in seen and _are_sensible(changes, varying, peers):
            seen.append(changes)
            yield changes


def another(old: Fraction, random: Random) -> Fraction:
    """Of about its size, and as round: 900 may become 1200, and 45 may become 35."""
    finest = next(s for n in range(30) if not old % (s := Fraction(1, 10**n)))
    steps = (finest * digit * 10**n for n in range(len(str(old // finest))) for digit in (1, 5))
    step = max((s for s in steps if not old % s and old / s >= FEWEST_STEPS), default=finest)
    count = old // step
    low, high = max(2, count // 2), max(count + FEWEST_STEPS, count * 8 // 5)
    other = random.randint(low, high - 1)
    return step * (other + (other >= count))


def is_as_tidy(new: float, old: float) -> bool:
    """It has the same sign, is no less whole, and is of about the same size."""
    if same(old + 1, 1) or same(new + 1, 1):
        return same(old + 1, new + 1)
    is_near = 1 / MAX_GROWTH < new / old < MAX_GROWTH
    return is_near and untidiness(new) <= untidiness(old)


def untidiness(value: float) -> int:
    """Its decimal places, if they are few. A plain fraction comes next, and all else last."""
    for places in range(MOST_PLACES + 1):
        if same(value, round(value, places)):
            return places
    return MOST_PLACES + (1 if same(value, float(as_fraction(value))) else 2)


def as_fraction(value: float) -> Fraction:
    return Fraction(value).limit_denominator(MAX_DENOMINATOR)


def _are_sensible(
    changes: Changes, varying: Sequence[Numeral], peers: Collection[Fraction] | None
) -> bool:
    """Each is within its limits, no less whole, nearly as round, and unlike the others."""
    for each in (each for each in varying if each.value in changes):
        new, places = changes[each.value], each.places + (each.value < 1)
        if not each.limits[0] < new < each.limits[1] or new * 10**places % 1:
            return False
        if _figures(new) > _figures(each.value) + 1:
            return False
    news = [changes.get(old, old) for old in sorted({*(peers or ()), *(n.value for n in varying)})]
    return len(set(news)) == len(news) and (peers is None or news == sorted(news))


def _figures(value: Fraction) -> int:
    return len(f"{float(value):e}".partition("e")[0].replace(".", "").rstrip("0"))
