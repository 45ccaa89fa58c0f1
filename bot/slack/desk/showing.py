"""An answer, for its asker's eyes only: in a channel, in a modal, or in the Home tab."""

from dataclasses import replace
from uuid import uuid4

from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.desk import RunningDesk, Tell
from bot.slack.client import TIMEOUT_SECONDS, Client, Json, SlackRefusal, silent_logger
from bot.slack.desk import drawing
from bot.slack.desk.board import share
from bot.slack.posting import AS_WRITTEN
from core.catalogue import say
from core.staff.requests import DeskRequest, Member, Via, tag
from core.staff.views import Answer, Dialog, View, plain

MAX_HOME_BLOCKS = 100


class Screen:
    def __init__(self, client: Client, desk: RunningDesk) -> None:
        self._client = client
        self._desk = desk

    def whisper(self, who: Member, channel: str, root: str | None = None) -> Tell:
        """With no channel, it is their direct chat."""

        async def tell(view: View) -> None:
            message = drawing.message(await self._with_file_sent(who, view))
            if channel:
                place: Json = {"channel": channel, "user": who.id, "thread_ts": root}
                await self._client.chat_postEphemeral(**place, **message)
            else:
                await self._client.chat_postMessage(channel=who.id, **AS_WRITTEN | message)

        return tell

    def respond(self, who: Member, url: str) -> Tell:
        """Unlike a whisper, this reaches a channel that the app is not in."""

        async def tell(view: View) -> None:
            message = drawing.message(await self._with_file_sent(who, view))
            hook = AsyncWebhookClient(url, TIMEOUT_SECONDS, logger=silent_logger())
            await hook.send(response_type="ephemeral", replace_original=False, **message)

        return tell

    async def show(self, request: DeskRequest, answer: Answer, trigger: str, tell: Tell) -> None:
        if isinstance(answer, Dialog):
            try:
                await self.open_modal(request, answer, trigger)
                return
            except SlackRefusal as refusal:
                if refusal.error != "expired_trigger_id":
                    raise
        await self._desk.show(answer, tell)

    async def open_modal(self, request: DeskRequest, shown: View | Dialog, trigger: str) -> None:
        await self._client.views_open(trigger_id=trigger, view=await self.modal(request, shown))

    async def replace_modal(self, request: DeskRequest, answer: Answer, id: str) -> None:
        shown = answer or self.notice(request.who, "desk.done")
        await self._client.views_update(view_id=id, view=await self.modal(request, shown))

    async def modal(self, request: DeskRequest, shown: View | Dialog) -> Json:
        if isinstance(shown, View):
            shown = await self._with_file_sent(request.who, shown)
        return drawing.modal(shown, request.channel)

    async def home(self, who: Member) -> None:
        """The queue of each of their courses."""
        blocks: list[Json] = []
        for course in self._desk.front.courses_of(who):
            request = DeskRequest(uuid4().hex, who, "", Via.BUTTON, "queue", course=tag(course.id))
            queue = await self._desk.answer(request, self.whisper(who, ""))
            blocks += drawing.blocks(queue) if isinstance(queue, View) else []
        blocks = blocks or drawing.blocks(self.notice(who, "queue.not-staff"))
        view = {"type": "home", "blocks": blocks[:MAX_HOME_BLOCKS]}
        await self._client.views_publish(user_id=who.id, view=view)

    def notice(self, who: Member, key: str) -> View:
        language = self._desk.front.language(who)
        return View(plain(say(language, key)), language=language)

    async def _with_file_sent(self, who: Member, view: View) -> View:
        """Slack shows a file to a whole channel, so it goes to their direct chat."""
        if view.file is None:
            return view
        first = drawing.message(View(view.text[:1]))
        chat = await self._client.chat_postMessage(channel=who.id, **AS_WRITTEN | first)
        await share(self._client, chat["channel"], view.file)
        sent = plain(say(view.language, "desk.file-sent", name=view.file.name))
        return replace(view, text=(*view.text, *sent), file=None)
