"""The TA desk: staff watch, step in and learn from the class, in its `ta_channel`."""

import asyncio

from adapters.pictures import Pictures
from adapters.store.queue import Queue
from bot.mirror import Mirror
from bot.routing import Courses
from bot.slack.desk.acting import Acting
from bot.slack.desk.board import Channel
from bot.slack.desk.commands import StaffCommands
from bot.slack.desk.digest import Digests
from bot.slack.desk.home import Home
from bot.slack.desk.keying import Keying
from bot.slack.desk.office import Office
from bot.slack.front import SlackFront
from core.ports import Pool

# Slack allows a post a second in each channel, and 50 edits a minute.
POST_SECONDS = 1.05
EDIT_SECONDS = 1.3


class SlackWithDesk(SlackFront):
    def __init__(
        self,
        bot_token: str,
        app_token: str,
        queue: Queue,
        library: Courses,
        pool: Pool,
        *,
        api_url: str | None = None,
    ) -> None:
        super().__init__(bot_token, app_token, queue, library, pool, api_url=api_url)
        board = Channel(self.client, self.notes, queue.desk)
        mirror = Mirror(
            board, queue.desk, queue, library, post_seconds=POST_SECONDS, edit_seconds=EDIT_SECONDS
        )
        self._office = office = Office(self, queue, library, board, mirror)
        self.digests = Digests(office, Pictures(pool))
        Acting(office)
        Keying(office, pool)
        Home(office)
        StaffCommands(office)

    async def run(self) -> None:
        office = self._office
        office.later(office.mirror.run())
        office.later(self.digests.run())
        try:
            await super().run()
        finally:
            while running := [errand for errand in office.errands if errand.cancel()]:
                await asyncio.wait(running, timeout=1)
