"""What a run of letters spells: functions, constants, or a product of symbols."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from core.maths.tree import Negation, Node, Number, Operation, walk

TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "sec", "csc", "cot"})
INVERTIBLE = frozenset({"sin", "cos", "tan", "sinh", "cosh", "tanh"})
INVERSES = frozenset({"asin", "acos", "atan"})
CALCULUS = frozenset({"diff", "integrate", "limit"})

# These may go without brackets and be run together with their argument: 2sinxcosx.
_BARE = (
    "sin cos tan sec csc=cosec cot sinh cosh tanh asin=arcsin acos=arccos atan=arctan "
    "asinh=arcsinh acosh=arccosh atanh=arctanh ln log exp sqrt cbrt det"
)
_BRACKETED = (
    "abs floor ceil=ceiling round factorial binomial=ncr=comb=choose permutations=npr=perm "
    "gcd=hcf lcm mod min max sum mean=average=avg median stdev=std=sd=stddev pstdev=stdevp "
    "variance=var pvariance root=nthroot conj=conjugate re im arg dot cross norm transpose "
    "inverse=inv trace diff=derivative integrate=integral limit lg summation normcdf"
)
_SPELT = {
    "pi": "π", "infinity": "∞", "infty": "∞", "inf": "∞", "oo": "∞", "theta": "θ", "alpha": "α",
    "beta": "β", "gamma": "γ", "lambda": "λ", "omega": "ω", "rho": "ρ", "phi": "φ", "sigma": "σ",
}  # fmt: skip
# No sentence is made of these, as one can be of "sum", "mean" or "choose".
SPELT_SYMBOLS = frozenset({*_BARE.replace("=", " ").split(), *_SPELT, "lim"})
MAX_PRODUCT = 6

LETTER = "A-Za-zα-ωΑ-Ω"
# Corners are named by neighbouring letters, or O. Those of a formula, as in PV or IR, seldom are.
_SIDE = re.compile(r"[A-H]{2}|O[A-HP-S]|[P-S]{2}|[X-Z]{2}|MN")
_DIFFERENTIAL = re.compile(r"(?<![A-Za-z])d[t-z]\b")
_LONE_CAPITAL = re.compile(r"(?<![A-Za-z∠])(?<!(?:sin|cos|tan)[ (])(?<!\d )[A-Z](?![A-Za-z])")


def is_one_name(word: str, text: str, variables: frozenset[str]) -> bool:
    """Whether letters name one thing, as in BC² = 169 and du = 2x dx, and are no product."""
    if word in variables:
        return True
    if len(word) != 2 or "=" not in text or set(word) <= variables:
        return False
    if _SIDE.fullmatch(word):
        return not _LONE_CAPITAL.search(text)
    return bool(_DIFFERENTIAL.fullmatch(word)) and len(set(_DIFFERENTIAL.findall(text))) > 1


def could_be_degrees(function: str, angle: Node) -> bool:
    """An angle with π, a letter or a unit in it leaves no doubt; the 30 of sin(30) does."""
    return function in TRIGONOMETRIC and all(
        isinstance(part, Number | Operation | Negation) for part in walk(angle)
    )


def _aliases(listing: str) -> dict[str, str]:
    return {name: entry.split("=")[0] for entry in listing.split() for name in entry.split("=")}


@cache
def bare_functions() -> Mapping[str, str]:
    return _aliases(_BARE)


@cache
def functions() -> Mapping[str, str]:
    return _aliases(f"{_BARE} {_BRACKETED}")


@cache
def _part() -> re.Pattern[str]:
    known = "|".join(sorted([*bare_functions(), *_SPELT, "abs"], key=len, reverse=True))
    return re.compile(rf"(?i:{known})|Δ?.", re.ASCII)


@lru_cache(maxsize=4096)
def split(word: str) -> tuple[str, ...] | None:
    """Function names and single symbols, or None if this looks like a word of prose."""
    parts = tuple(_SPELT.get(part.lower(), part) for part in _part().findall(word))
    if "∞" in parts:
        return parts if len(parts) == 1 else None
    letters = "".join(part if len(part) == 1 else " " for part in parts)
    if any(len(part) > 1 and part[0] != "Δ" for part in parts) or "π" in parts:
        # "cost" is a word; "sinx", "xlnx" and "pir" are not.
        return None if re.search(r"[a-z]{3}|[egiosu]{2}| [egs]$", letters) else parts
    is_word = len(word) > 3 and re.search("[aeiou]", word) and word[1:].islower()
    return None if len(parts) > MAX_PRODUCT or (is_word and not word.startswith("abc")) else parts
