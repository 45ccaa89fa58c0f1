"""Checks of a set-up. To add one, write an async generator of diagnoses and list it here."""

from collections.abc import AsyncIterator, Callable

from bot.doctor.diagnosis import Diagnosis
from bot.doctor.discord import check_discord
from bot.doctor.models import check_models, try_models
from bot.doctor.slack import check_slack
from bot.doctor.storage import check_redis
from bot.doctor.teaching import check_courses
from bot.settings import Settings

Check = Callable[[Settings], AsyncIterator[Diagnosis]]

CHECKS: dict[str, Check] = {
    "Redis": check_redis,
    "Courses": check_courses,
    "Models": check_models,
    "Discord": check_discord,
    "Slack": check_slack,
}
LIVE_CHECKS: dict[str, Check] = {"A lesson with each model": try_models}  # these cost money
