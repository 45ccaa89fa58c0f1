"""From an admin's settings to models that are ready to answer."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

import structlog

from adapters.models.failover import Adapter, Failover, OnFailover
from core.transcript import Origin


class ModelSetupError(Exception):
    """The message names the cause and ends with the fix."""


@dataclass(frozen=True, slots=True)
class Provider:
    adapter: str  # named, not imported: each SDK takes a second or more to load
    api: str
    default_model: str
    base_url: str = ""  # none for the admin's own server, which needs an address but no key


PROVIDERS = {
    "gemini": Provider(
        "adapters.models.gemini:Gemini",
        "generateContent",
        "gemini-3.8-flash",
        "https://generativelanguage.googleapis.com",
    ),
    "anthropic": Provider(
        "adapters.models.claude:Claude", "messages", "claude-haiku-5-5", "https://api.anthropic.com"
    ),
    "openai": Provider(
        "adapters.models.responses:Responses",
        "responses",
        "gpt-6-luna",
        "https://api.openai.com/v1",
    ),
    "compatible": Provider("adapters.models.compatible:Compatible", "chat.completions", "default"),
}


def connect(
    names: Sequence[str],
    keys: Mapping[str, str],
    base_urls: Mapping[str, str],
    *,
    audience: Literal["minors", "adults"] | None,
    deadline: float,
    on_failover: OnFailover | None = None,
    options: Mapping[str, Mapping[str, object]] | None = None,
) -> Failover:
    """`names` are `provider/model`, in failover order. Nothing is sent until the first turn.

    `options` holds, for a provider, the keyword arguments that only its adapter takes.
    """
    keys, base_urls = _filled(keys), _filled(base_urls)
    chosen = [name.strip() for name in names if name.strip()] or _defaults(keys, base_urls)
    origins = {name: _origin(name, base_urls) for name in chosen}
    warnings = _age_warnings(list(origins), audience)
    secrets = {name: _key(origin.provider, keys) for name, origin in origins.items()}
    models: dict[str, Adapter] = {
        name: pkgutil.resolve_name(PROVIDERS[origin.provider].adapter)(
            origin, secrets[name], **(options or {}).get(origin.provider, {})
        )
        for name, origin in origins.items()
    }
    for warning in warnings:
        structlog.get_logger().warning("audience_unset", advice=warning)
    return Failover(models, deadline=deadline, on_failover=on_failover, warnings=warnings)


def _filled(settings: Mapping[str, str]) -> dict[str, str]:
    return {provider: value.strip() for provider, value in settings.items() if value.strip()}


def _defaults(keys: Mapping[str, str], base_urls: Mapping[str, str]) -> list[str]:
    return [
        f"{name}/{provider.default_model}"
        for name, provider in PROVIDERS.items()
        if name in keys or (name in base_urls and not provider.base_url)
    ]


def _origin(name: str, base_urls: Mapping[str, str]) -> Origin:
    provider, _, model = name.partition("/")
    if provider not in PROVIDERS or not model:
        raise ModelSetupError(
            f"TUTORGATE_MODELS has {name!r}, which is not a provider and a model. Write it as "
            f"PROVIDER/MODEL, where PROVIDER is one of {', '.join(PROVIDERS)}."
        )
    endpoint = base_urls.get(provider, PROVIDERS[provider].base_url).rstrip("/")
    if not _is_plain_address(endpoint):
        # The address is not quoted, as it may hold a password.
        fault = "is not a plain http(s) address" if endpoint else f"is not set, and {name} needs it"
        example = PROVIDERS[provider].base_url or "http://localhost:11434/v1"
        raise ModelSetupError(
            f"{provider.upper()}_BASE_URL {fault}. Set it, with no password or query, to an "
            f"address such as {example}."
        )
    return Origin(provider, PROVIDERS[provider].api, endpoint, model)


def _is_plain_address(endpoint: str) -> bool:
    """The endpoint is stored with every step and shown in the audit trail."""
    try:
        url = urlsplit(endpoint)
        has_host = bool(url.hostname) and url.port != 0
    except ValueError:
        return False
    is_bare = endpoint.isprintable() and not set(endpoint) & set("@?# ")
    return url.scheme in ("http", "https") and has_host and is_bare


def _key(provider: str, keys: Mapping[str, str]) -> str:
    key, setting = keys.get(provider, ""), f"{provider.upper()}_API_KEY"
    if not key and PROVIDERS[provider].base_url:
        raise ModelSetupError(
            f"TUTORGATE_MODELS names a model of {provider}, but there is no key for it. "
            f"Set {setting}, or take that model out of TUTORGATE_MODELS."
        )
    if not (key.isascii() and key.isprintable()):
        raise ModelSetupError(
            f"{setting} holds a character that no key has. Copy the key again, on one line."
        )
    return key


def _age_warnings(names: Sequence[str], audience: str | None) -> list[str]:
    """Google's terms follow its model, also when a compatible gateway serves it."""
    barred = ", ".join(name for name in names if "gemini" in name.lower())
    if not barred or audience == "adults":
        return []
    terms = f"Google's terms forbid {barred} in a service that people under 18 are likely to use"
    if audience == "minors":
        raise ModelSetupError(
            f"{terms}, even as a fallback, and TUTORGATE_AUDIENCE is minors. "
            "Set TUTORGATE_MODELS to other models only, or leave it and GEMINI_API_KEY unset."
        )
    return [f"{terms}. Set TUTORGATE_AUDIENCE to adults if all students are, or else to minors."]
