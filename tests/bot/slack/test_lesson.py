"""A whole lesson through the real command, Bolt and Redis, with a crash in the middle."""

import asyncio

from tests.standins.mailbox import until
from tests.standins.product import Serve
from tests.standins.redis_server import RedisServer
from tests.standins.slack.rules import shown
from tests.standins.slack.server import SlackServer


async def test_a_lesson_survives_a_kill_and_its_badge_an_edit_does_not(tmp_path):
    async with SlackServer() as slack:
        ada, channel = slack.user("Ada"), slack.channel("algebra")
        course = tmp_path / "algebra.yaml"
        course.write_text(f"name: Algebra\nslack_channels: [{channel}]\n")
        with RedisServer(tmp_path) as redis:
            serve = Serve(tmp_path, REDIS_URL=redis.url, TUTORGATE_COURSE=course, **slack.env)
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: slack.connections)
                question = slack.say(ada, channel, "solve 2x + 5 < 11")
                await until(lambda: slack.replies(question))

                serve.kill()
                slack.say(ada, question, "2x < 6")  # nobody is listening
                await asyncio.to_thread(serve.start)

                await until(lambda: len(slack.replies(question)) == 2)
                answer = slack.say(ada, question, "x <3")
                await until(lambda: slack.reactions[answer["ts"]] == ["white_check_mark"])
                *before, last = slack.replies(question)
                slack.edit(answer, "x < 4")
                await until(lambda: not slack.reactions[answer["ts"]])

                ben = slack.user("Ben")
                pdf = slack.say(ben, channel, "", files=[slack.file(b"%PDF", "application/pdf")])
                factors = slack.say(slack.user("Cy"), channel, "solve x^2 - 10x + 16 = 0")
                await until(lambda: slack.replies(pdf) and slack.replies(factors))
                assert "PNG" in shown(*slack.replies(pdf)) and not slack.ephemeral
                slack.say(factors["user"], factors, "(x - 2)(x - 8) = 0")
                await until(lambda: len(slack.replies(factors)) == 2)
                roots = slack.say(factors["user"], factors, "x = 2 or x = 8 8)")
                await until(lambda: slack.reactions[roots["ts"]] == ["white_check_mark"])
            finally:
                serve.kill()

    assert len(before) == 2 and not any("attachments" in reply for reply in before)
    assert "x < 3" in shown({"attachments": last["attachments"]})
    assert not any(secret in serve.log for secret in ("Ada", "2x", slack.bot_token))
