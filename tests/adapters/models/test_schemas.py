"""A schema made by pydantic works on every provider, under that provider's own rules."""

import json
from enum import StrEnum
from typing import Annotated, Any, Literal

import pytest
from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from adapters.models.failure import ModelFailure
from adapters.models.schemas import portable
from core.transcript import Prompt, Request
from tests.standins.models import ClaudeServer, GeminiServer, ResponsesServer


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Role(StrEnum):
    STEP = "step"
    CLAIM = "claim"


class Line(Closed):
    """One line of work."""

    role: Role = Field(description="What the line does.")
    title: str
    default: str = Field(max_length=9)
    parameters: list[str]


class Asks(BaseModel):
    kind: Literal["asks"]


class Pleads(BaseModel):
    kind: Literal["pleads"]
    times: int = Field(1, ge=1)


class Reading(Closed):
    language: Literal["en", "zh-TW"]
    lines: list[Line] = Field(max_length=12)
    last: Line = Field(description="The line that counts.")
    doubt: Line | None = None
    move: Annotated[Asks | Pleads, Field(discriminator="kind")]


class Tree(BaseModel):
    branches: list["Tree"]


LINE = Line(role=Role.CLAIM, title="電流 😀", default="I = 8", parameters=["V"])
READING = Reading(language="en", lines=[LINE], last=LINE, move=Asks(kind="asks"))
REQUEST = Request("Read.", (), (Prompt("I = 8"),), reply_schema=Reading.model_json_schema())


async def test_a_pydantic_schema_is_accepted_and_its_reply_validates(server, model):
    server.script(READING.model_dump_json())
    response = await model.answer(REQUEST)
    assert Reading.model_validate_json(response.step.text) == READING
    assert (response.input_tokens, response.output_tokens) == (100, 20)
    assert json.dumps(portable(REQUEST.reply_schema)) in json.dumps(server.requests)
    assert REQUEST.reply_schema == Reading.model_json_schema()


@pytest.mark.parametrize(
    ("kind", "module"),
    [(ClaudeServer, "claude"), (GeminiServer, "gemini"), (ResponsesServer, "responses")],
)
async def test_the_hosted_services_refuse_it_as_pydantic_wrote_it(
    adapter, monkeypatch, kind, module
):
    monkeypatch.setattr(f"adapters.models.{module}.portable", dict)
    with kind() as server:
        with pytest.raises(ModelFailure):
            await adapter(server).answer(REQUEST)
        assert server.take_rejections()


def test_fields_keep_their_names_order_choices_and_descriptions():
    schema = portable(REQUEST.reply_schema)
    fields = schema["properties"]
    assert list(fields) == schema["required"] == list(Reading.model_fields)
    assert fields["last"]["description"] == "The line that counts."
    line = fields["lines"]["items"]
    assert line["description"] == "One line of work."
    assert list(line["properties"]) == list(Line.model_fields)
    assert line["properties"]["role"]["enum"] == ["step", "claim"]
    assert fields["doubt"]["anyOf"] == [line, {"type": "null"}]
    kinds = [choice["properties"]["kind"]["enum"] for choice in fields["move"]["anyOf"]]
    assert kinds == [["asks"], ["pleads"]]


@pytest.mark.parametrize(
    ("shape", "fault"),
    [
        (Tree, "recursive"),
        (RootModel[list[str]], "one object"),
        *[
            (create_model("Odd", field=(kind, ...)), "named fields of known types")
            for kind in (dict[str, str], Any, tuple[int, str])
        ],
    ],
)
def test_a_schema_that_cannot_work_everywhere_is_refused_before_it_is_sent(shape, fault):
    with pytest.raises(ValueError, match=fault):
        portable(shape.model_json_schema())
