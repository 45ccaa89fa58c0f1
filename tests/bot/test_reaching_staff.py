"""Whether a TA can be called depends on the tokens of the install."""

import pytest

from adapters.store.queue import Queue
from bot.settings import Settings
from bot.wiring import open_tutoring
from core.messages import Address, Button, Message, Student
from tests.standins.product import run

COURSE = "name: Algebra\nta_channel: C0123456789\nstaff: [U0123456789]\n"
TOKENS = {"slack_bot_token": "xoxb-test", "slack_app_token": "xapp-test"}


@pytest.fixture
def course(tmp_path):
    path = tmp_path / "algebra.yaml"
    path.write_text(COURSE)
    return path


@pytest.mark.parametrize("has_tokens", [True, False])
async def test_a_process_that_runs_no_platform_goes_by_the_tokens(course, has_tokens):
    tokens = TOKENS if has_tokens else dict.fromkeys(TOKENS, "")
    settings = Settings(_env_file=None, tutorgate_course=course, tutorgate_models="", **tokens)
    address = Address("web-1", "algebra", Student("web-1"), "web")
    async with Queue.open(None) as queue, open_tutoring(settings, queue.store) as tutoring:
        await queue.enqueue(address, Message("1", "can I ask a TA"))
        await tutoring.turns.drain(address)
        (reply,) = [sent async for sent in queue.store.outbox(address)]
    assert ("I've called a TA" in reply.text) == has_tokens
    assert (Button.ASK_TA in reply.buttons) == has_tokens


def test_the_terminal_promises_no_ta_whatever_the_tokens(course):
    settings = {name.upper(): token for name, token in TOKENS.items()}
    chat = run(course.parent, "chat", input="ask a TA\n", TUTORGATE_COURSE=course, **settings)
    assert "I can't call a TA" in chat.stdout and "Ask a TA" not in chat.stdout
