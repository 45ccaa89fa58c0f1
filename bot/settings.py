"""What an admin sets, in the environment or in `.env`. Teaching choices are in the course."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict


class SetupError(Exception):
    """The text names the cause and ends with the fix."""


class Settings(BaseSettings):
    """Each field is the variable of the same name in capitals."""

    model_config = SettingsConfigDict(
        env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True
    )

    tutorgate_course: Annotated[Path, AfterValidator(Path.expanduser)] | None = None
    tutorgate_models: str = ""
    tutorgate_audience: Literal["minors", "adults"] | None = None
    tutorgate_turn_deadline: Annotated[float, Field(gt=0, le=3600)] = 30
    tutorgate_retention_days: Annotated[int, Field(ge=1, le=36500)] = 180
    tutorgate_api_token: SecretStr = SecretStr("")

    redis_url: SecretStr = SecretStr("")

    gemini_api_key: SecretStr = SecretStr("")
    gemini_base_url: str = ""
    openai_api_key: SecretStr = SecretStr("")
    openai_base_url: str = ""
    anthropic_api_key: SecretStr = SecretStr("")
    anthropic_base_url: str = ""
    anthropic_workspace_id: Annotated[str, Field(pattern="^[A-Za-z0-9_-]*$")] = ""
    compatible_api_key: SecretStr = SecretStr("")
    compatible_base_url: str = ""
    compatible_max_tokens: Annotated[int, Field(ge=1, le=131_072)] | None = None
    compatible_reasoning_effort: (
        Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None
    ) = None

    discord_token: SecretStr = SecretStr("")
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None

    slack_bot_token: SecretStr = SecretStr("")
    slack_app_token: SecretStr = SecretStr("")
    slack_api_url: str | None = None

    @property
    def redis(self) -> str | None:
        return self.redis_url.get_secret_value() or None

    def shared_redis(self) -> str:
        """For a command that an empty store of its own would mislead."""
        if self.redis is None:
            raise SetupError(
                "This needs the class's Redis, and REDIS_URL is not set. "
                "Set it to the Redis that `tutorgate serve` uses."
            )
        return self.redis

    def api_key(self, provider: str) -> str:
        key: SecretStr = getattr(self, f"{provider}_api_key")
        return key.get_secret_value()

    def base_url(self, provider: str) -> str:
        url: str = getattr(self, f"{provider}_base_url")
        return url


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = [f"{str(fault['loc'][0]).upper()}: {fault['msg']}." for fault in error.errors()]
        raise SetupError(
            "\n".join([*faults, "Correct it in the environment or in .env."])
        ) from None
    except (OSError, UnicodeError):
        raise SetupError("Cannot read .env. Save it as UTF-8 that this user may read.") from None
