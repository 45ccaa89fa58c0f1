"""Finding the answer in what a student wrote around it, and noticing a hedge."""

import re
from itertools import pairwise

from core.maths.errors import MathsError
from core.maths.evaluate import without_units
from core.maths.marking.answers import Values, answer_in
from core.maths.marking.sampling import equivalent
from core.maths.prose import SETS_IN_WORDS, Fragment, find_maths
from core.maths.reading.normalise import as_quotients
from core.maths.shapes import is_numeral
from core.maths.tree import Node, Quantity, Relation, every


class Hedged(Exception):
    """The text offers several answers, a range, or a denial."""


_SETS = {"none": "∅", "empty set": "∅", "x∈r": "ℝ", "x ∈ r": "ℝ", "x in r": "ℝ"}
_RATIO = re.compile(r"[\d.]+(?: ?: ?[\d.]+)+")
_LEAD = re.compile(
    r"(?i)(?:(?:so|then|thus|therefore|hence|ok|okay|well|um+|hm+|oh|and|finally|the|my|final|we|"
    r"i(?= [a-z]{3})|pretty sure|probably|found|calculated|meant?|say|"
    r"(?:which |this )?(?:gives|gave|makes|leaves|equals)(?: me| us)?|"
    r"(?:comes?|works?) out (?:to|as)|(?:end(?:ed)?|came) up with|(?:how|what) about|"
    r"i(?:'m|'d|'ve| am)|keep|getting|put|wrote|yes|yeah|yep|"
    r"think|guess|believe|answers?|ans|results?|solutions?|roots?|it'?s?|that'?s?|"
    r"is|are|got|get|be|should|must|would|maybe|about|approx\.?|approximately|roughly|around)"
    r"(?![A-Za-z^*/+(])"
    r"|我(?:覺得|認為|猜|寫|的)?|算出來?|算到|得到?|答案?|最後|所以|因此|應該|大?約|大概|結果|[是為解故]|等於"
    r"|[:,=≈~∴⇒→ \n])*+"
)
_TAIL = re.compile(
    r"(?i)(?:(?<![A-Za-z])(?:right|correct|i think|i guess|maybe|lol|is (?:it|that|this))"
    r"|對嗎|是嗎|左右|[嗎吧呢啊喔啦?.,。~ \n\U0001f300-\U0001faff✓✔✅]|!!+|(?<![\d)a-z])!)++$"
)
# Words that deny a value, widen it, or do arithmetic on it.
_HEDGE = re.compile(
    r"(?i)\b(?:not|no(?! ?,| wait)|never|nor|neither|isnt|cant|cannot|aint|wrong|incorrect|false|"
    r"except|but|between|than|least|most|under|over|above|below|either|or|unless|if|up to|beyond|"
    r"opposite|half|twice|double|triple|times|plus|minus|negative|squared?|cubed?|root|sqrt|sin|"
    r"cos|tan|log|ln|reciprocal|inverse|factorial|more|less|multiple|factor|something|anything|"
    r"doubt\w*|unlikely|impossible|bigger|smaller|larger|greater|higher|lower|"
    r"hundreds|thousands|millions|dozens|tens)\b|n't\b"
    r"|[不非沒或倍半折錯]|還是|之間|以[上下內外]|[大小多少]於|至[少多]|最[多少]"
    r"|超過|除了|相反|倒數|次方|分之|[負根]"
)
_LOOSE_SIGN = re.compile(r"[≠<>≤≥+*/^×÷√∫|\\{}\[\]±∓_]|(?<![A-Za-z])-(?![A-Za-z ])|^ ?-")
_ASIDE = re.compile(
    r"(?i)(?:\bbut )?(?:\bi'?m |\bi am )?\bnot (?:sure|certain)(?: (?:but|if|though|tho)\b)?"
    r"|<[@#][^<>]{1,40}>|[:;]-?[)(D](?!\S)|^\(?[a-e]\) |\((?:double|repeated) root\)|\(重根\)"
    r"|不太?確定|對不對|是不是|沒錯|有沒有錯"
    r"|\(?(?:(?:rounded |correct )?to )?\b\d ?"
    r"(?:s\.? ?f|d\.? ?p|sig\w*\.? fig\w*|decimal places?)\b\.?\)?"
)
# What may stand between the start of a clause and its answer, besides the stock phrases.
_SUBJECT = re.compile(
    r"(?i)(?:[\w'()]+ ){0,7}?[\w()]+ ?"
    r"(?:\b(?:is|are|was|be|equals|gives|makes|comes (?:out )?to)\b|[:=≈])"
    r"|.*(?:[是為得答約猜有剩共於算]|答案|所以|出來?|應該|大概|得到|算到)"
)
_CLAUSE_BREAK = re.compile(r"[.,;!?。] |\b(?:so|wait|actually)\b")
_ASKS_FOR_HELP = re.compile(
    r"(?i)\b(?:why|(?:how|what)(?! about)|explain|help|mark|ignore)\b|為什麼|怎麼|解釋"
)
_ALL_HOLD = re.compile(r"(?i)^(?:works?|are solutions|都?(?:成立|是解))")
_GIVES_REASON = re.compile(r"(?i)\b(?:because|bc|since)\b|因為")


def unframed(text: str) -> str:
    """Normalised text without the stock phrases around an answer."""
    text = _ASIDE.sub(" ", text).strip()
    core = _TAIL.sub("", _LEAD.sub("", text, count=1))
    if not text.startswith(core) or re.fullmatch(r"\w ?= ?\d+!", core):
        # After "it's" or "x =", one mark is an exclamation and not a factorial.
        core = re.sub(r"(?<!!)!$", "", core) if core.count("!") == 1 else core
    return as_quotients(core) if _RATIO.fullmatch(core) else _SETS.get(core.lower(), core)


def stated_in_prose(text: str, *, unit_matters: bool, several: bool) -> str:
    """The maths that a sentence gives as its answer. Raises Hedged, or MathsError for none."""
    text = _ASIDE.sub(" ", text)
    fragments, lines = find_maths(text), text.split("\n")
    if not fragments:
        raise MathsError("empty")
    prose = " ".join(
        [line for n, line in enumerate(lines, 1) if all(f.line != n for f in fragments)]
        + [f.before for f in fragments]
        + [
            f.after
            for f, g in zip(fragments, (*fragments[1:], None), strict=True)
            if not g or g.line > f.line
        ]
    )
    if _LOOSE_SIGN.search(prose) or prose.count("(") != prose.count(")"):
        raise MathsError("incomplete")
    if _HEDGE.search(re.sub(r"(?i)\b(?:or|either)\b|或", "", prose) if several else prose):
        raise Hedged
    if _ASKS_FOR_HELP.search(prose):
        raise MathsError("empty")
    reasons = (n for n, f in enumerate(fragments) if n and _GIVES_REASON.search(f.before))
    fragments = fragments[: next(reasons, None)]
    if sets := [f.text for f in fragments if f.text in SETS_IN_WORDS]:
        if any(f.text != sets[0] and _states_value(f.node) for f in fragments):
            raise Hedged
        # "All real numbers that are positive" is not all of them.
        narrowed = _TAIL.sub("", _ALL_HOLD.sub("", fragments[-1].after))
        if sets[0] == "ℝ" and (narrowed or not _introduces(fragments[-1].before)):
            raise Hedged
        return sets[0]
    if several and len(values := [f.text for f in fragments if _states_value(f.node)]) > 1:
        return ", ".join(values)
    last = _final(fragments)
    follows_sign = re.search(rf"[=≈] ?{re.escape(last.text[0])}", lines[last.line - 1])
    is_measured = bool(every(Quantity, _value(last.node)))
    introduced = follows_sign or _introduces(last.before) or (unit_matters and is_measured)
    if last.asks or not (introduced or isinstance(last.node, Relation)):
        raise MathsError("empty")
    if unit_matters and not is_measured and re.match(r"\w", _TAIL.sub("", last.after)):
        raise MathsError("unknown-name", name=last.after)
    return last.text


def _introduces(before: str) -> bool:
    """Only wording known to offer an answer does: "I have 2 questions" offers none."""
    clause = _CLAUSE_BREAK.split(before + " ")[-1].strip()
    subject = _SUBJECT.match(clause)
    return bool(_LEAD.fullmatch(clause) or (subject and _LEAD.fullmatch(clause, subject.end())))


def _final(fragments: tuple[Fragment, ...]) -> Fragment:
    """The answer among several stretches of maths: the others must be working, or agree."""
    last = fragments[-1]
    for fragment, following in pairwise(fragments):
        is_rival = _states_value(fragment.node) and not following.continues
        names = {getattr(answer_in(each.node), "name", None) for each in (fragment, last)}
        if is_rival and (len(names) == 1 or None in names):
            values = (without_units(_value(each.node)) for each in (fragment, last))
            if not equivalent(*values):
                raise Hedged
    return last


def _value(node: Node) -> Node:
    return node.terms[-1] if isinstance(node, Relation) else node


def _states_value(node: Node) -> bool:
    """As opposed to a calculation or an equation."""
    if not isinstance(node, Relation):
        return True
    stated = answer_in(node)
    return isinstance(stated, Values) and bool(stated.name) and all(map(is_numeral, stated.items))
