"""What a person at the desk does and sees, in the same words on both platforms."""

import re

from bot.discord.front import DiscordFront
from bot.slack.desk import SlackWithDesk
from tests.standins.mailbox import until
from tests.standins.slack import rules


class InSlack:
    name = "slack"

    def __init__(self, slack):
        self.server = slack
        self.grace, self.alan, self.eve = map(slack.user, ("Grace", "Alan", "Eve"))
        self.channel = slack.channel("tas", private=True)
        self.classroom = slack.channel("physics")
        self.keys = {"ta_channel": self.channel, "staff": (self.grace, self.alan)}

    def front(self, queue, library, pool):
        slack = self.server
        tokens, url = (slack.bot_token, slack.app_token), slack.env["SLACK_API_URL"]
        front = SlackWithDesk(*tokens, queue, library, pool, api_url=url)
        self.desk = front.desk
        return front

    def id(self, user):
        return user

    def shut_out(self, channel):
        self.server.channels[channel]["joined"] = False

    def let_staff_in_by_name(self):
        """Slack has no other way."""

    def open_to_students(self):
        self.server.channels[self.channel]["type"] = "channel"

    # What they see

    def posts(self):
        """In the channel itself, where a call shows too."""
        posts = [m for m in self.server.messages[self.channel] if m["user"] == self.server.bot_user]
        return [m for m in posts if "thread_ts" not in m or m.get("reply_broadcast")]

    def under(self, card):
        return self.server.replies(card)

    def words(self, shown):
        return rules.shown(shown)

    def called(self, post):
        return {ping.removeprefix("@") for ping in rules.pings(post)}

    def files(self):
        """Those that the app has shared, by name."""
        shared = (
            f
            for chat in self.server.messages.values()
            for m in chat
            if m.get("bot_id")
            for f in m.get("files", ())
        )
        return {file["name"]: self.server.files[file["id"]]["content"] for file in shared}

    def private_answers(self):
        return [*self.server.ephemeral, *self.server.views.values()]

    def form(self, user):
        """The values in the one that they have open."""
        views = [v for v in self.server.views.values() if v["user"] == user and "submit" in v]
        inputs = (block for view in views[-1:] for block in view["blocks"] if "element" in block)
        return {b["block_id"]: b["element"].get("initial_value", "") for b in inputs}

    # What they do

    def write(self, student, thread, text):
        """In the classroom, or in the thread that an earlier call gave."""
        message = self.server.say(student, thread or self.classroom, text)
        return thread or message

    def lesson(self, thread):
        return self.server.replies(thread)

    async def command(self, user, words, channel=None):
        channel = channel or self.channel
        if answer := await self.server.slash(user, channel, words).acked():
            place = {"channel": channel, "user": user, "ts": self.server.new_ts()}
            self.server.ephemeral.append(place | answer)

    def click(self, user, shown, label):
        self.server.click(user, shown, label)

    def choose(self, user, shown, label):
        self.server.choose(user, shown, label)

    def pick(self, user, shown, *people):
        self.server.pick(user, shown, *people)

    async def submit(self, user, **values):
        """Errors, which Slack shows in the form, count as a private answer."""
        await until(lambda: self.form(user))
        answer = await self.server.submit(user, self.server.modal(user), **values).acked()
        if errors := (answer or {}).get("errors"):
            self.server.ephemeral.append({"user": user, "text": " ".join(errors.values())})

    def type(self, user, card, text):
        self.server.say(user, card, text)

    def drop(self, user, name, content, text=""):
        file = self.server.file(content, "text/csv", name=name)
        self.server.say(user, self.channel, text, files=[file])


class InDiscord:
    """Grace is staff by her role, and Alan by his id."""

    name = "discord"

    def __init__(self, discord):
        self.server = discord
        self.grace, self.alan, self.eve = map(discord.user, ("Grace", "Alan", "Eve"))
        self.channel, self.role = discord.channel("tas"), discord.role("TAs", self.grace)
        discord.hide(self.channel, self.role)
        self.classroom = discord.channel("physics")
        self.keys = {"discord_ta_channel": self.channel, "discord_staff_role": self.role}
        self.keys["staff"] = (self.alan["id"],)

    def front(self, queue, library, pool):
        env = self.server.env
        urls = {"api_url": env["DISCORD_API_URL"], "gateway_url": env["DISCORD_GATEWAY_URL"]}
        front = DiscordFront(env["DISCORD_TOKEN"], queue, library, pool, **urls)
        front.client._connection.guild_ready_timeout = 0.01
        self.desk = front.client.desk
        return front

    def id(self, user):
        return user["id"]

    def shut_out(self, channel):
        self.server.hide(channel)
        del self.server.channels[channel]["permission_overwrites"][1:]
        self.server.emit("CHANNEL_UPDATE", self.server.channels[channel])

    def let_staff_in_by_name(self):
        self.server.hide(self.channel)

    def open_to_students(self):
        self.server.channels[self.channel]["permission_overwrites"] = []

    # What they see

    def posts(self):
        return [m for m in self.server.replies(self.channel) if not self._answers_a_person(m)]

    def under(self, card):
        return [m for m in self.server.replies(card["id"]) if not self._answers_a_person(m)]

    def words(self, shown):
        return re.sub(r"\\(\W|_)", r"\1", shown["content"])

    def called(self, post):
        holders = [
            id for id, held in self.server.holders.items() if set(held) & set(post["mention_roles"])
        ]
        return {*holders, *(user["id"] for user in post["mentions"])}

    def files(self):
        posts = [*self.posts(), *self.private_answers()]
        return {f["filename"]: self.server.files[f["id"]] for m in posts for f in m["attachments"]}

    def private_answers(self):
        """A message can be answered only with a reply, which other staff see too."""
        posts = (m for channel in list(self.server.messages) for m in self.server.replies(channel))
        return [*self.server.private_messages, *filter(self._answers_a_person, posts)]

    def form(self, user):
        parts = self.server.modals.get(user["id"], {}).get("components", ())
        boxes = (part["component"] for part in parts if "component" in part)
        return {box["custom_id"]: box.get("value", "") for box in boxes}

    def _answers_a_person(self, post):
        id = str(post.get("message_reference", {}).get("message_id"))
        chat = self.server.messages[post["channel_id"]]
        return any(m["id"] == id and m["author"] != self.server.bot for m in chat)

    # What they do

    def write(self, student, thread, text):
        message = self.server.say(student, thread or self.classroom, text)
        return thread or message["id"]

    def lesson(self, thread):
        return self.server.replies(thread)

    async def command(self, user, words, channel=None):
        self.server.slash(user, channel or self.channel, "tutor", words=words)

    def click(self, user, shown, label):
        self.server.click(user, shown, label)

    def choose(self, user, shown, label):
        self.server.choose(user, shown, label)

    def pick(self, user, shown, *people):
        self.server.pick(user, shown, *people)

    async def submit(self, user, **values):
        await until(lambda: self.form(user))
        self.server.submit(user, **values)

    def type(self, user, card, text):
        self.server.say(user, card["id"], text)

    def drop(self, user, name, content, text=""):
        self.server.say(user, self.channel, text, files=[(name, "text/csv", content)])
