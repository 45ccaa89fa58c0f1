"""A Discord student and a Slack TA, through real discord.py, Bolt and Redis."""

import asyncio

from tests.standins.discord.server import DiscordServer
from tests.standins.mailbox import until
from tests.standins.product import Serve, run
from tests.standins.redis_server import RedisServer
from tests.standins.slack.rules import pings, shown
from tests.standins.slack.server import SlackServer

COURSE = """
name: Physics
discord_channels: [{channel}]
ta_channel: {tas}
staff: [{ta}]
problems:
  - id: ohm-1
    text: A 24 V battery is connected across a 3 Ω resistor. What current flows?
    answer: 8 A
    givens: {{V: 24 V, R: 3 Ω}}
    solution: I = V / R
"""


async def test_a_student_stalls_a_ta_steps_in_and_the_card_shows_the_badge(tmp_path):
    async with DiscordServer() as discord, SlackServer(enforces_limits=True) as slack:
        ada, channel = discord.user("Ada"), discord.channel("physics")
        grace, tas = slack.user("Grace"), slack.channel("tas", private=True)
        course = tmp_path / "physics.yaml"
        course.write_text(COURSE.format(channel=channel, tas=tas, ta=grace), "utf-8")

        async def ada_has(count):
            await until(lambda: len(discord.replies(thread)) == count)
            return discord.replies(thread)[-1]["content"]

        async def grace_reads(words):
            await until(lambda: any(words in shown(post) for post in slack.messages[tas]))

        with RedisServer(tmp_path) as redis:
            settings = {"REDIS_URL": redis.url, "TUTORGATE_COURSE": course}
            serve = Serve(tmp_path, **settings, **discord.env, **slack.env)
            await asyncio.to_thread(serve.start)
            try:
                await until(lambda: discord.commands and slack.socket)
                thread = discord.say(ada, channel, "ohm-1")["id"]
                await ada_has(1)
                discord.say(ada, thread, "I = 24 * 3 = 72 A")
                await ada_has(2)
                discord.say(ada, thread, "I want to talk to a TA")
                await ada_has(3)

                await grace_reads("Problem: ohm-1 · failed tries: 1")
                [card], call = slack.posts(tas), slack.messages[tas][-1]
                assert call["reply_broadcast"] and pings(call) == {f"@{grace}"}
                slack.click(grace, card, "Take over")
                assert "**Grace**, a TA, has joined" in await ada_has(4)

                discord.say(ada, thread, "do I multiply them?")
                await grace_reads("do I multiply them?")
                slack.say(grace, card, "she is nearly there")
                await slack.click(grace, card, "Reply").acked()
                slack.submit(grace, slack.modal(grace), text="More resistance, less current.")
                assert await ada_has(5) == "**Grace (TA):** More resistance, less current."

                await grace_reads("With Grace")
                slack.click(grace, card, "Hand back")
                assert "handed back" in await ada_has(6)
                answer = discord.say(ada, thread, "I = V/R = 24/3 = 8 A")
                await until(lambda: discord.reactions[answer["id"]] == ["✅"])
                await until(lambda: "Badge: 8 A" in shown(card))
            finally:
                serve.kill()
            audit = await asyncio.to_thread(run, tmp_path, "audit", f"discord-{thread}", **settings)
            of_staff = await asyncio.to_thread(run, tmp_path, "audit", **settings)

    assert "Ada · ✅ Solved" in shown(card) and slack.posts(tas) == [card] and not slack.limited
    assert len(discord.replies(thread)) == 7 and "nearly there" not in str(discord.replies(thread))
    assert all(act in audit.stdout for act in ("take-over", "hand-back", grace))
    assert f"slack-{grace}: reply (form, on thread " in of_staff.stdout
    assert "Ada" not in serve.log and "multiply" not in serve.log
