"""`tutorgate trial`: the same lessons with the admin's model and with none."""

from collections.abc import Callable
from contextlib import aclosing

from adapters.pool import ProcessPool
from adapters.store.counting import counting_failovers
from bot.settings import Settings, SetupError
from bot.trial.lessons import bundled_lessons
from bot.trial.playing import Played, play
from bot.trial.report import TrialReport
from bot.wiring import open_models
from core.ports import NO_MODELS
from core.tutor import Tutor

NO_MODEL = (
    "There is no model to try. Set ANTHROPIC_API_KEY, OPENAI_API_KEY, GEMINI_API_KEY or "
    "COMPATIBLE_BASE_URL in .env, then run this again."
)


async def hold_trial(settings: Settings, remark: Callable[[str], None]) -> TrialReport:
    """Raises `SetupError` if there is no model, or none answers in the first lesson."""
    lessons = bundled_lessons()
    async with aclosing(open_models(settings)) as models:
        if not models.models:
            raise SetupError(NO_MODEL)
        with_model: list[Played] = []
        async with ProcessPool(workers=1, preload=["adapters.pool_rehearsal"]) as pool:
            with counting_failovers() as failures:
                for number, lesson in enumerate(lessons, 1):
                    remark(f"Lesson {number} of {len(lessons)}: {lesson.name}")
                    with_model.append(await play(Tutor(models, pool), lesson))
                    if not _was_answered(with_model[0]):
                        causes = models.last_failures.values()
                        raise SetupError(" ".join(["No model answered.", *causes]))
            without = [await play(Tutor(NO_MODELS, pool), lesson) for lesson in lessons]
        return TrialReport(
            with_model, without, failures.total(), list(models.last_failures.values())
        )


def _was_answered(played: Played) -> bool:
    return any(e.event_type == "model_response" for turn in played.turns for e in turn.audit)
