"""Finding the answer in what a student wrote around it, and noticing a hedge."""

import re

from core.maths.answers import Values, answer_in
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.prose import Fragment, find_maths
from core.maths.sampling import equivalent
from core.maths.tree import Node, Relation


class Hedged(Exception):
    """The text offers several answers, a range, or a denial."""


_NO_SOLUTION = re.compile(
    r"(?i)(?:there (?:is|are) |it has )?no (?:real )?(?:solutions?|roots?)|(?:the )?empty set|none"
    r"|(?:此?方程式)?(?:無|沒有)(?:實數?)?[解根]|空集合?"
)
_ALL_REALS = re.compile(
    r"(?i)(?:x (?:is|can be) )?(?:all|any|every) real(?:s| numbers?| values?| x)?|x ?(?:∈|in) ?R"
    r"|(?:x ?[為是])?(?:所有|任意|全體|1?切)的?實數"
)
_LEAD = (
    r"(?:(?:so|then|thus|therefore|hence|ok|okay|well|um+|hm+|oh|and|finally|the|my|final|i|we|"
    r"think|guess|believe|answers?|ans|results?|solutions?|roots?|it'?s?|that'?s?|is|are|got|get|"
    r"be|should|must|would|maybe|about|approx|approximately|roughly|around)\b"
    r"|我(?:覺得|認為|猜|的)?|算出來?|算到|得到?|答案?|所以|因此|應該|大?約|大概|結果|[是為解故]|等於"
    r"|[:,=≈~∴⇒→ \n])*"
)
_TAIL = (
    r"(?:\b(?:right|correct|i think|i guess|maybe|lol|is (?:it|that|this))\b"
    r"|對不對|對嗎|是嗎|[嗎吧呢啊喔啦]|左右|[?.,。~ \n\U0001f300-\U0001faff✓✔✅])*"
)
_FRAME = re.compile(rf"(?is)({_LEAD})(.*?)(?<![ ?.,。]){_TAIL}")
_HEDGE = re.compile(
    r"(?i)\b(?:not|no(?! ?,| wait)|never|nor|neither|isnt|cant|cannot|aint|wrong|except|but|between|than|"
    r"least|most|under|over|above|below|either|or|unless|if|up to|from|opposite|"
    r"half|twice|double|triple|times|plus|minus|negative|squared?|cubed?|root|reciprocal|inverse|"
    r"factorial|more|less|\w+ths?(?<!month)(?<!months)(?<!length)(?<!width)(?<!math)(?<!maths)(?<!with))\b|n't\b"
    r"|不[是對會等到為可]|[非沒或倍半]|還是|之間|以[上下內外]|[大小多少]於|至[少多]|最[多少]|超過|除了|相反|倒數"
    r"|[≠<>≤≥]|[-+*/^×÷√∫|\\{}\[\]±∓_]"
)
_DOUBT = re.compile(
    r"(?i)\b(?:i'?m )?not (?:sure|certain)(?: (?:but|if|though|tho))?|不太?確定|對不對|是不是"
)
_PRECISION = re.compile(
    r"(?i)\(?(?:(?:rounded |correct )?to )?\d ?(?:s\.? ?f|d\.? ?p|sig\w*\.? fig\w*|decimal places?)\b\.?\)?"
)
_INTRODUCES = re.compile(
    r"(?i)(?:\b(?:is|are|was|be|its|it|got|get|gets|gives|equals|answer|ans|so|therefore|thus|hence|"
    r"about|approx|approximately|roughly|around|to|as|of|maybe|think|say|guess|then|at|makes|wait|"
    r"actually|mean|meant)\.?|'s|[是為得答約猜有剩共於]|答案|所以|出來|應該|大概|得到|算到|[:=≈~∴⇒→])[ ,]*$"
)
_ASKS_FOR_HELP = re.compile(r"(?i)\b(?:why|how|what|explain|help|mark|ignore)\b|為什麼|怎麼|解釋")


def unframed(text: str) -> str:
    """Normalised text without the stock phrases around an answer."""
    text = _DOUBT.sub(" ", _PRECISION.sub("", text))
    found = _FRAME.fullmatch(text)
    if not found:
        return text
    # "i" and "so" may start a sentence, or the maths itself: i = 3 A, i^2, -i.
    lead = found[1].strip()
    is_maths = lead.lower().rstrip(" =") in ("i",) or re.search(r"(?i)\bi$", lead)
    core = (
        text[found.start(1) + max(0, lead.lower().rfind("i")) : found.end(2)]
        if is_maths
        else found[2]
    )
    core = core or found[1]
    if _NO_SOLUTION.fullmatch(found[1] + core) or _NO_SOLUTION.fullmatch(core):
        return "∅"
    return "ℝ" if _ALL_REALS.fullmatch(core) else core


def stated_in_prose(text: str, *, unit_matters: bool) -> str:
    """The maths that a sentence gives as its answer. Raises Hedged, or MathsError for none."""
    text = _DOUBT.sub(" ", _PRECISION.sub("", text))
    fragments = find_maths(text)
    if not fragments:
        raise MathsError("empty")
    lines = text.split("\n")
    prose = " ".join(
        [line for n, line in enumerate(lines, 1) if all(f.line != n for f in fragments)]
        + [gap for fragment in fragments for gap in (fragment.before, fragment.after)]
    )
    if hedge := _HEDGE.search(prose):
        if not hedge[0][0].isalpha():
            raise MathsError("unexpected", text=hedge[0])
        raise Hedged
    last = _final(fragments)
    introduced = not last.before.strip(" ,") or _INTRODUCES.search(last.before)
    if (
        last.asks
        or not (introduced or isinstance(last.node, Relation))
        or _ASKS_FOR_HELP.search(prose)
    ):
        raise MathsError("empty")
    if re.match(r"[.(]?\d|[()]", last.after) and prose.count("(") != prose.count(")"):
        raise MathsError("unclosed")
    has_unit = re.search(r"[^\d)}]$", last.text)
    if unit_matters and not has_unit and re.match(r"\w", unframed("0 " + last.after)[2:]):
        raise MathsError("unknown-name", name=last.after)
    return last.text


def _final(fragments: tuple[Fragment, ...]) -> Fragment:
    """The answer among several stretches of maths: the others must be working, or agree."""
    reasons = (
        n
        for n, f in enumerate(fragments)
        if n and re.search(r"(?i)\b(?:because|bc|since)\b|因為", f.before)
    )
    *earlier, last = fragments[: next(reasons, None)]
    for fragment, following in zip(earlier, [*earlier[1:], last], strict=False):
        if following.continues or _is_working(fragment, last):
            continue
        if not equivalent(_value(fragment), _value(last)):
            raise Hedged
    return last


def _value(fragment: Fragment) -> Node:
    return fragment.node.terms[-1] if isinstance(fragment.node, Relation) else fragment.node


def _is_working(fragment: Fragment, last: Fragment) -> bool:
    """A calculation, an equation or another quantity's value; not a rival value for the answer."""
    if not isinstance(fragment.node, Relation):
        return False
    stated, final = answer_in(fragment.node), answer_in(last.node)
    if not isinstance(stated, Values) or not stated.name or any(map(free_symbols, stated.items)):
        return True
    return isinstance(final, Values) and final.name not in (None, stated.name)
