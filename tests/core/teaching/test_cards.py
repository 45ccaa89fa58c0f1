import pytest

from core.catalogue import languages
from core.guard import Watch, objection
from core.problems.sheet import bundled_laws
from core.teaching.cards import card_for, card_for_problem, vocabulary
from core.teaching.concepts import concepts, named_concepts
from tests.cases import each_case


@each_case("cards.jsonl")
def test_a_message_gets_the_card_that_it_asks_for_or_none(case):
    card = card_for(case["text"], "en")
    assert (card and card.name) == case["card"]


CYLINDER = "A cylinder has radius 3 cm and height 10 cm. Find its volume in terms of π."


def test_the_problem_supplies_the_rest_of_a_name():
    card = card_for("wats the formula for a cylinder again", "en", CYLINDER)
    assert card.name == card_for_problem(CYLINDER, "en").name == "Volume of a cylinder"


def test_the_card_is_in_the_threads_language_whichever_the_question_is_in():
    assert card_for("whats a gradient", "zh-TW").name == "斜率"
    assert card_for("斜率怎麼算", "en").name == "Gradient"


def test_a_language_that_the_cards_lack_gets_english():
    assert card_for("whats ohms law", "fr") == card_for("whats ohms law", "en")


def test_a_law_is_quoted_from_the_sheet():
    assert card_for("whats ohms law", "en").text.startswith("`V = I × R`: the voltage")


@pytest.mark.parametrize("text", ["", "?", "🙂", "的", "{law}", "whats a gradient " * 100])
def test_an_empty_or_endless_message_gets_no_card(text):
    assert card_for(text, "en") is None


def test_no_two_cards_share_a_name():
    owners = {}
    for name, concept in named_concepts():
        assert owners.setdefault(frozenset(vocabulary().terms(name)), concept) is concept, name


def test_every_name_finds_its_card():
    for name, concept in named_concepts():
        assert card_for(name, "en") == concept.card("en"), name


def test_every_law_of_the_sheet_can_be_asked_for_in_each_language():
    laws_of = {concept.title: concept.laws for concept in concepts()}
    for law in bundled_laws():
        for name in law.names.values():
            assert law.names["en"] in laws_of[card_for(f"what is {name}", "en").name], name


@pytest.mark.parametrize("language", languages())
def test_every_card_is_whole_fits_a_phone_and_passes_the_guard(language):
    for concept in concepts():
        text = concept.card(language).text
        assert len(text) <= 300 and text.count("`") % 2 == 0 and "{" not in text, text
        assert objection(text, Watch(is_locked=True, claim_unconfirmed=True)) is None, text
