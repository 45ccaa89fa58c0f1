"""For a problem outside the key, the model privately writes a solution that we evaluate."""

import json
import re
from dataclasses import replace

from core.audit import Trail
from core.judging.literals import amount, substituted
from core.judging.reading import terms_of
from core.judging.reference import Reference
from core.maths.errors import MathsError
from core.maths.parse import parse
from core.maths.show import as_node, show
from core.maths.tree import Symbol
from core.ports import Models, NoModel, Pool, TooHeavy
from core.problem import Problem, Source
from core.speaking.script import prompt
from core.speaking.speaker import recorded
from core.speaking.vetting import json_object, strings
from core.thread import Attempt
from core.transcript import Prompt, Request, Schema

MAX_LINES = 12
FIGURES = 12

_LINES = {"type": "array", "items": {"type": "string"}}
DRAFT_SCHEMA: Schema = {
    "type": "object",
    "properties": {"givens": _LINES, "solution": _LINES},
    "required": ["givens", "solution"],
    "additionalProperties": False,
}


async def with_draft(attempt: Attempt, models: Models, pool: Pool, trail: Trail) -> Attempt:
    """Asked for once for each problem, and never kept in the model's history."""
    if attempt.drafted or not attempt.is_posed or attempt.problem.source is not Source.NONE:
        return attempt
    quoted = Prompt(json.dumps(attempt.problem.text, ensure_ascii=False))
    request = Request(prompt("draft.md"), (), (quoted,), reply_schema=DRAFT_SCHEMA)
    try:
        response, _ = await models.first_that_works(
            lambda model: recorded(model.answer(request), "draft", trail)
        )
        problem = await pool.run(drafted, attempt.problem, response.step.text)
    except NoModel:
        return attempt
    except TooHeavy:
        problem = attempt.problem
    return replace(attempt, problem=problem, drafted=True)


def drafted(problem: Problem, text: str) -> Problem:
    """Unchanged, unless the draft reads and evaluates."""
    fields = json_object(text) or {}
    stated, working = (strings(fields.get(name))[:MAX_LINES] for name in ("givens", "solution"))
    lines = _in_letters([*stated, *working])
    solution = "\n".join(lines[len(stated) :])
    try:
        givens = {}
        for line in lines[: len(stated)]:
            match terms_of(parse(line)):
                case (Symbol(name), given) if amount(given):
                    givens[name] = show(given)
        draft = Reference(replace(problem, source=Source.DRAFT, givens=givens, solution=solution))
        value = amount(substituted(draft.formula, draft.givens)) if draft.formula else None
    except MathsError:
        return problem
    return (
        replace(draft.problem, answer=show(as_node(value, figures=FIGURES))) if value else problem
    )


def _in_letters(lines: list[str]) -> list[str]:
    """A model may name a value `trays` or `e`, which the grammar reads as something else."""
    names = (found[1] for line in lines if (found := re.match(r"\s*([^\W\d]\w*)\s*=", line)))
    for number, name in enumerate(dict.fromkeys(names), 1):
        if not re.fullmatch(r"(?![ei]$)\w\d?", name):
            lines = [re.sub(rf"(?<![\w])(?<!\d ){name}\b", f"z{number}", line) for line in lines]
    return lines
