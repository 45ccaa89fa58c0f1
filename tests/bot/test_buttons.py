"""Each front-end draws whatever buttons a reply carries. The page's test is with the page."""

import pytest

from bot.discord import buttons as discord
from bot.slack import layout as slack
from bot.terminal.lesson import choices
from core.catalogue import languages, say
from core.messages import Button, Reply

EVERY = tuple(button for button in Button if button is not Button.SUGGESTION)


def on_discord(reply):
    rows = discord.under(reply, "discord-1").to_components()
    drawn = [button for row in rows for button in row["components"]]
    return [(discord.read(button["custom_id"]).button, button["label"]) for button in drawn]


def on_slack(reply):
    rows = slack.ending({"blocks": []}, reply, "slack-1", None)["blocks"]
    drawn = [button for row in rows for button in row["elements"]]
    return [(button["action_id"].split(":")[1], button["text"]["text"]) for button in drawn]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("buttons", [EVERY, 2 * EVERY], ids=["every kind", "several rows"])
@pytest.mark.parametrize("draw", [on_discord, on_slack, choices])
def test_every_button_is_drawn_with_its_label_under_the_suggestions(draw, buttons, language):
    drawn = draw(Reply("r", "Well?", language, suggestions=(*"abcd",), buttons=buttons))
    assert drawn[0] == (Button.SUGGESTION, "a")
    assert drawn[-len(buttons) :] == [(each, say(language, f"button.{each}")) for each in buttons]
