"""The staff's desk, drawn in a course's `ta_channel`."""

import asyncio

from slack_bolt.async_app import AsyncAck

from adapters.courses.live import LiveCourses
from adapters.pictures import Images
from adapters.store.queue import Queue
from bot.desk import RunningDesk
from bot.slack.client import Json
from bot.slack.desk.asking import StaffRequests
from bot.slack.desk.board import SlackBoard
from bot.slack.front import SlackFront
from bot.stopping import cancel_until_done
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
        library: LiveCourses,
        pool: Pool,
        *,
        images: Images | None = None,
        api_url: str | None = None,
    ) -> None:
        super().__init__(bot_token, app_token, queue, library, pool, images=images, api_url=api_url)
        board = SlackBoard(self.client, self.notes, self.workspace)
        self.desk = RunningDesk(
            board, queue, library, pool, post_seconds=POST_SECONDS, edit_seconds=EDIT_SECONDS
        )
        self._staff = StaffRequests(self, self.desk)

    async def answer_command(self, ack: AsyncAck, command: Json) -> None:
        answer = self._staff.command if self._staff.takes(command) else super().answer_command
        await answer(ack, command)

    async def run(self) -> None:
        desk = asyncio.create_task(self.desk.run())
        try:
            await super().run()
        finally:
            await cancel_until_done([desk], every=1)
