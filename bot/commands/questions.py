"""What `calc`, `solve`, `check`, `steps` and `leaks` are asked, and their answers as JSON."""

import json
import sys
from abc import abstractmethod
from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic_core import from_json

from adapters.pool import ProcessPool
from core.catalogue import DEFAULT_LANGUAGE
from core.checking.answers import check
from core.checking.steps import first_wrong_line
from core.guard import leaks
from core.maths.calculate import calculate
from core.maths.errors import MathsError
from core.maths.verdict import Judgement, Reason, Verdict
from core.ports import Pool, TooHeavy
from core.reading.questions import solve

MAX_LINE_BYTES = 2**20
NOT_EXACT = (
    "tutorgate cannot read every word of that question, or cannot work it out exactly. "
    "To earn a ✅, it needs an entry in the course's answer key."
)

Answer = dict[str, Any]


class BatchJob(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @abstractmethod
    async def answer(self, pool: Pool) -> Answer: ...


class Calc(BatchJob):
    expression: str

    async def answer(self, pool: Pool) -> Answer:
        try:
            return {"success": True, "result": await pool.run(calculate, self.expression)}
        except MathsError as error:
            return _error(error.code, error.explain(DEFAULT_LANGUAGE, self.expression))


class Solve(BatchJob):
    question: str

    async def answer(self, pool: Pool) -> Answer:
        if found := await pool.run(solve, self.question):
            return {"success": True, "problem": found.problem, "answer": found.answer}
        return _error("not-exact", NOT_EXACT)


class CheckJob(BatchJob):
    student: str
    reference: str

    async def answer(self, pool: Pool) -> Answer:
        try:
            found = await pool.run(check, self.student, self.reference)
        except TooHeavy:
            found = Judgement(Verdict.UNCLEAR, Reason.TOO_HEAVY)
        return {"verdict": found.verdict, "reason": found.reason, "readings": found.readings}


class Steps(BatchJob):
    work: str

    async def answer(self, pool: Pool) -> Answer:
        return {"first_wrong_line": await pool.run(first_wrong_line, self.work)}


class Leaks(BatchJob):
    secret: str = Field(alias="answer")
    context: list[str] = []
    reply: str

    async def answer(self, pool: Pool) -> Answer:
        try:
            return {"leaks": await pool.run(leaks, self.secret, self.context, self.reply)}
        except TooHeavy:
            return {"leaks": True}


KINDS: Mapping[str, type[BatchJob]] = {
    "calc": Calc,
    "solve": Solve,
    "check": CheckJob,
    "steps": Steps,
    "leaks": Leaks,
}


async def answer_one(kind: type[BatchJob], fields: object) -> Answer:
    async with ProcessPool(workers=1) as pool:
        return await answer(kind, fields, pool)


async def answer_lines(kind: type[BatchJob]) -> None:
    # The second worker is ready while the first is being replaced.
    async with ProcessPool(workers=2) as pool:
        for line in sys.stdin.buffer:  # nothing else needs the loop while this waits
            if line.strip():
                print(json.dumps(await _answer_line(kind, line, pool)), flush=True)


async def _answer_line(kind: type[BatchJob], line: bytes, pool: Pool) -> Answer:
    if len(line) > MAX_LINE_BYTES:
        return {"id": None} | _error("bad-line", f"The line is over {MAX_LINE_BYTES} bytes.")
    try:
        fields = from_json(line.removeprefix(BOM_UTF8), allow_inf_nan=False)
    except ValueError as error:
        return {"id": None} | _error("bad-line", f"The line is not JSON: {error}.")
    if not isinstance(fields, dict):
        return {"id": None} | _error("bad-line", "The line is not a JSON object.")
    return {"id": fields.get("id")} | await answer(kind, fields, pool)


async def answer(kind: type[BatchJob], fields: object, pool: Pool) -> Answer:
    try:
        question = kind.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        return _error("bad-line", f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}.")
    try:
        return await question.answer(pool)
    except TooHeavy:
        return _error("too-heavy", "That takes too much time or memory. Try it in smaller parts.")
    except Exception as error:  # noqa: BLE001 - one line's fault must not end a batch
        return _error("internal", f"tutorgate failed on this input ({type(error).__name__}).")


def _error(code: str, message: str) -> Answer:
    return {"success": False, "error": {"code": code, "message": message}}
