import pytest

from bot import routing
from bot.routing import FRAGMENT_SECONDS
from core.messages import Post
from tests.standins.mailbox import until


@pytest.fixture(autouse=True)
def real_gap(school, monkeypatch):
    monkeypatch.setattr(routing, "FRAGMENT_SECONDS", FRAGMENT_SECONDS)


async def test_quick_messages_in_a_channel_share_the_thread_of_the_first(school, discord):
    async with school.bot():
        first = discord.say(school.ada, school.physics, "help")["id"]
        bens = discord.say(school.ben, school.physics, "mine")["id"]
        second = discord.say(school.ada, school.physics, "2x = 8")["id"]
        assert await school.texts(first, 2) == ["re: help", "re: 2x = 8"]
        assert await school.texts(bens, 1) == ["re: mine"]
    assert second not in discord.channels
    assert discord.channels[first]["name"] == "help"
    assert Post(school.physics, second) in [event.post for event in school.tutor.heard]


async def test_the_gap_is_measured_by_when_they_were_written_not_read(school, discord):
    async with school.bot():
        pass
    start, ids = int(discord.new_id()), []
    for number, gaps in enumerate([0, 0.75, 1.5, 3]):
        id = str(start + (int(gaps * FRAGMENT_SECONDS * 1000) << 22))
        ids.append(discord.say(school.ada, school.physics, str(number), id=id)["id"])
    async with school.bot():
        assert await school.texts(ids[0], 3) == ["re: 0", "re: 1", "re: 2"]
        assert await school.texts(ids[3], 1) == ["re: 3"]


async def test_forum_posts_stay_apart_however_quick(school, discord):
    async with school.bot():
        posts = [discord.forum_post(school.ada, school.forum, "t", text) for text in "12"]
        assert [await school.texts(post["id"], 1) for post in posts] == [["re: 1"], ["re: 2"]]


async def test_a_question_deleted_and_typed_again_gets_a_new_thread(school, discord):
    async with school.bot():
        discord.delete(await school.ask("2x = 9"))
        await until(lambda: len(school.tutor.heard) == 2)
        assert await school.texts((await school.ask("2x = 8"))["id"], 1) == ["re: 2x = 8"]
