"""The least tool loop that an adapter can be driven with."""

import base64
import json

from core.transcript import Policy, Prompt, Request, Results, Tool, ToolResult
from tests.standins.models.script import Call


def flat(name):
    properties = {name: {"type": "string"}}
    closed = {"required": [name], "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


TOOLS = (Tool("calculate", "Works a sum out.", flat("expression")),)
REPLY = flat("reply")
SUM = Call("calculate", {"expression": "12/4"})


def asking(text="Help?", history=(), policy=Policy.AUTO):
    return Request("Be a tutor.", history, (Prompt(text),), TOOLS, policy, REPLY)


async def take_turn(model, history=(), text="Help?", system="Be a tutor."):
    """The history, one turn longer."""
    turn = (Prompt(text),)
    while True:
        request = Request(system, history, turn, TOOLS, Policy.AUTO, REPLY)
        step = (await model.answer(request)).step
        turn += (step,)
        if not step.calls:
            return (*history, turn)
        results = (ToolResult(c.id, c.name, json.dumps({"for": c.arguments})) for c in step.calls)
        turn += (Results(tuple(results)),)


def signatures_in(body, server):
    """Those of the server's signatures that the body carries, in either base64 alphabet."""
    sent = json.dumps(body)
    return [
        signature
        for signature in server.issued
        if signature in sent
        or base64.urlsafe_b64encode(base64.b64decode(signature)).decode() in sent
    ]
