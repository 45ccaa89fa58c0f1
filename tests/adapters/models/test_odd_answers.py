"""Whatever a model returns, the student gets a reply and the thread can go on."""

import copy
import json
import random

import pytest

from adapters.models.failure import ModelFailure
from adapters.models.mending import mended
from adapters.models.steps import MAX_ANSWER_LENGTH
from adapters.store.records import AUDIT, OUTGOING, THREAD
from tests.adapters.models.talking import asking, signatures_in, take_turn
from tests.lesson import OHM, Lesson
from tests.standins.models import ResponsesServer
from tests.standins.models.script import Altered, Call, Raw, Say

CASES = 24
ASKS = "Which quantity would you like to look at first?"
GOES_ON = "What would change with a longer wire?"
CHARACTERS = ["\ud83d", "\ude00", "\ude00\ud83d", "\x00", "\x1b[2J", "\uffff"]
ESCAPES = [json.dumps(character)[1:-1] for character in CHARACTERS]
SHAPES = [None, True, -1, 10**30, float("nan"), float("inf"), "", "x", [], {}, [None], [{}]]
SHAPES += [json.loads("[" * depth + "]" * depth) for depth in (40, 220)]


def replying(text):
    return {"reply": text, "suggested_questions": ["What is voltage?"]}


def places(value):
    """Every (holder, key) within a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoil(answer, chance):
    """A few faults, anywhere in the answer: most in its texts, where a model has its say."""
    for _ in range(chance.choice([1, 1, 2, 3])):
        everywhere = list(places(answer))
        prose = [(h, k) for h, k in everywhere if isinstance(h[k], str) and " " in h[k]]
        holder, key = chance.choice(chance.choice([everywhere, prose or everywhere]))
        old, odd = holder[key], chance.choice(CHARACTERS + ESCAPES)
        match chance.choice(["insert"] * 3 + ["repeat", "reshape", "remove", "add"]), old:
            case "insert", str():
                holder[key] = old.replace("ich", f"ich{odd}") if "ich" in old else old + odd
            case "repeat", str() | list():
                holder[key] = old + copy.deepcopy(old)
            case "remove", _:
                del holder[key]
            case "add", dict():
                old[odd] = copy.deepcopy(chance.choice(SHAPES))
            case _:
                holder[key] = copy.deepcopy(chance.choice(SHAPES))
    return answer


def store_and_reload(lesson):
    for event in lesson.turn.audit:
        AUDIT.read(AUDIT.write(event))
    for sent in lesson.turn.outgoing:
        OUTGOING.read(OUTGOING.write(sent))
    lesson.thread = THREAD.read(THREAD.write(lesson.thread))


@pytest.mark.filterwarnings("ignore:.*is not a valid")  # Gemini's SDK, of a spoilt enum
async def test_whatever_comes_back_the_student_is_answered_and_the_model_speaks_again(
    server, connected
):
    ada = Lesson(models=connected(server))
    await ada.says(OHM.text)
    begun, spoke = ada.thread, 0
    call = Call("calculate", {"expression": "24/3", "context": "which is next"})
    for seed in range(CASES):
        chance = random.Random(seed)
        moves = [Say("Now which?", call)] * chance.randrange(2) + [replying(ASKS)] * 9
        ada.thread, ada.standings = begun, {}
        server.otherwise = lambda _, moves=moves, chance=chance: Altered(
            moves.pop(0), lambda answer: spoil(answer, chance)
        )
        reply = await ada.says("where do I start?")
        shown = "".join([reply.text, *reply.suggestions])
        assert reply.text and "".join(shown.split()).isprintable(), seed
        store_and_reload(ada)
        spoke += "look at first" in reply.text

        server.otherwise = replying(GOES_ON)
        assert GOES_ON in (await ada.says("why is that?")).text, seed
        store_and_reload(ada)
    assert 0 < spoke < CASES  # both mending and fixed words were met
    server.take_rejections()  # a server may refuse its own spoilt step


@pytest.mark.parametrize("escaped", [False, True], ids=["as they are", "as JSON escapes"])
async def test_unfit_characters_cost_no_second_call(server, model, escaped):
    odd = "".join(CHARACTERS[::-1][:3] + CHARACTERS[:1])
    server.script(json.dumps({"reply": f"Well done 😀{odd}"}, ensure_ascii=escaped))
    history = await take_turn(model)
    assert json.loads(history[0][-1].text) == {"reply": "Well done 😀  [2J  "}
    await take_turn(model, history)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "text", ["😀 電流\n\tI", r'"\ud83d\ude00 \uD83D\uDE00 \u96fb"', r'"\\ud83d"', r"\underline{x}"]
)
def test_sound_text_is_left_alone(text):
    assert mended(text) == text


def test_mending_joins_nothing():
    assert mended("1\x002 " + r"\ud8\u00003d") == r"1 2 \ud8 3d"


async def test_of_two_json_replies_the_first_is_kept(server, model):
    server.script(Say(replying(ASKS), after=json.dumps(replying(GOES_ON))))
    history = await take_turn(model, await take_turn(model))
    assert json.loads(history[0][-1].text) == replying(ASKS)
    assert GOES_ON not in json.dumps(server.requests)


@pytest.mark.parametrize("text", [ASKS, json.dumps(replying(ASKS))])
async def test_a_repeated_openai_item_counts_once(adapter, text):
    def twice(answer):
        return answer | {"output": answer["output"] * 2}

    with ResponsesServer() as server:
        server.script(Altered(Call("calculate", {}), twice), Say(text, after=text))
        [[_, calling, _, saying], _] = await take_turn(
            model := adapter(server), await take_turn(model)
        )
    assert (len(calling.calls), saying.text) == (1, text)


async def test_an_answer_too_large_to_keep_is_a_failure(server, model):
    server.script("word " * (MAX_ANSWER_LENGTH // 5))
    with pytest.raises(ModelFailure):
        await model.answer(asking())


async def test_a_rejected_history_is_sent_once_more_without_its_native_forms(server, connected):
    models = connected(server)
    history = await models.first_that_works(take_turn)
    server.script(Raw({"error": {"message": "Words that we have never seen."}}, 400), GOES_ON)
    history = await models.first_that_works(lambda model: take_turn(model, history))
    assert history[-1][-1].text == GOES_ON
    assert [len(signatures_in(body, server)) for body in server.requests] == [0, 1, 0]
