"""The least that a chatbot could do: pass each message to the model, through the same SDK.

    python -m benchmarks.relay PORT [MESSAGE ...]

The messages that are listed first go to the model to be read, as they do in tutorgate.
"""

import sys

import uvicorn
from fastapi import FastAPI

from bot.settings import read_settings
from bot.wiring import open_models
from core.reading.model import reading_request
from core.transcript import Policy, Prompt, Request


def main(port: int, to_be_read: set[str]) -> None:
    app, [model] = FastAPI(), open_models(read_settings()).models.values()

    @app.post("/api/chat")
    async def chat(body: dict) -> dict:
        if (message := body["message"]) in to_be_read:
            await model.answer(reading_request(message, "", "", (), {}))
        answer = await model.answer(Request("", (), (Prompt(message),), (), Policy.NONE))
        return {"reply": answer.step.text, "thread_id": None, "verified_answer": None}

    uvicorn.run(app, port=port, log_level="error")


if __name__ == "__main__":
    main(int(sys.argv[1]), set(sys.argv[2:]))
