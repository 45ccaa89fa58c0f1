"""An answer to the student's own question: from the course's notes, or from a card."""

from dataclasses import dataclass

from core.guard import Watch, objection
from core.problems.plan import plan_of
from core.reading.origins import blank
from core.reading.reading import Intent
from core.speaking.situation import Situation
from core.teaching.cards import asks_about_something, card_for


@dataclass(frozen=True, slots=True)
class Explanation:
    text: str  # as it is said with no model
    is_found: bool = True  # if not, it says that there is none
    source: str = ""  # of a passage of the notes


def explanation(now: Situation, watch: Watch) -> Explanation | None:
    if not now.may_ask_about_an_idea:
        return None
    for passage in now.passages:
        text = now.say("teach.passage", source=passage.source, text=passage.text)
        if objection(text, watch) is None:
            return Explanation(text, source=passage.source)
    problem = now.assessment.problem.text
    if (card := card_for(now.text, now.language, problem)) and _is_safe(card.text, now, watch):
        return Explanation(now.say("teach.card", name=card.name, text=card.text))
    is_request = any(map(now.wants, (Intent.HINT, Intent.DEMAND, Intent.STUCK)))
    if not (now.marks or is_request) and asks_about_something(now.text, besides=problem):
        return Explanation(now.say("teach.nothing", ask_someone=now.ask_someone), is_found=False)
    return None


def _is_safe(card: str, now: Situation, watch: Watch) -> bool:
    """Any term that might be the answer is defined alike. A refusal would show which it is."""
    goal = plan_of(now.assessment.problem).goal
    if any(spot.is_word and spot.value for spot in goal.spot(now.text)):
        for spot in [each for each in goal.spot(card) if each.is_word]:
            card = blank(card, spot.start, spot.end)
    return objection(card, watch) is None
