"""Are the models set up, and do they work?"""

from collections.abc import AsyncIterator
from contextlib import aclosing

from adapters.models.connect import ModelSetupError
from adapters.models.live import try_lesson
from bot.doctor.diagnosis import Diagnosis, Severity
from bot.settings import Settings
from bot.wiring import open_models

MAX_QUOTE_LENGTH = 500


async def check_models(settings: Settings) -> AsyncIterator[Diagnosis]:
    try:
        failover = open_models(settings)
    except ModelSetupError as error:
        yield Diagnosis(Severity.FAIL, str(error))
        return
    await failover.aclose()
    if failover.models:
        order = ", then ".join(failover.models)
        yield Diagnosis(Severity.OK, f"Set up, in this order: {order}. Only --live calls them.")
    else:
        yield Diagnosis(
            Severity.WARN,
            "No model is set, so replies are in fixed words; checking and badges still work. "
            "Set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or COMPATIBLE_BASE_URL.",
        )
    for warning in failover.warnings:
        yield Diagnosis(Severity.WARN, warning)


async def try_models(settings: Settings) -> AsyncIterator[Diagnosis]:
    try:
        failover = open_models(settings)
    except ModelSetupError:
        failover = None
    if failover is None or not failover.models:
        yield Diagnosis(Severity.FAIL, "There is no model to try. Set one up as said above.")
        return
    async with aclosing(failover):
        for name, model in failover.models.items():
            key = settings.api_key(name.partition("/")[0]).strip()
            async for outcome in try_lesson(name, model, settings.tutorgate_turn_deadline):
                text = f"{name}, {outcome.step}. {outcome.explanation or ''}".strip()
                if outcome.provider_message:
                    text += f" The provider said: “{_quotable(outcome.provider_message, key)}”"
                yield Diagnosis(Severity.OK if outcome.passed else Severity.FAIL, text)


def _quotable(message: str, key: str) -> str:
    """One short line, with no key and nothing that a terminal would act on."""
    message = message.replace(key, "[the key]") if key else message
    printable = "".join(c if c.isprintable() else " " for c in message[:MAX_QUOTE_LENGTH])
    return " ".join(printable.split())
