"""How one model has been doing, and whether it should be left alone for now."""

from dataclasses import dataclass

from adapters.models.failure import ModelFailure, Trouble

STRIKES_BEFORE_REST = 3
REST_SECONDS = 60.0
LONGEST_REST_SECONDS = 3600.0

_NEEDS_AN_ADMIN = (
    Trouble.BAD_KEY,
    Trouble.FORBIDDEN,
    Trouble.REGION,
    Trouble.WORKSPACE,
    Trouble.UNKNOWN_MODEL,
    Trouble.NO_CREDIT,
)


@dataclass(slots=True)
class Health:
    last_failure: ModelFailure | None = None
    strikes: int = 0
    rests_until: float = 0
    blind_until: float = 0

    def is_ready(self, now: float, needs_sight: bool) -> bool:
        return now >= self.rests_until and not (needs_sight and now < self.blind_until)

    def worked(self) -> None:
        self.last_failure, self.strikes = None, 0

    def failed(self, failure: ModelFailure, now: float) -> None:
        """What one conversation can cause earns no rest, or a student could silence the class."""
        self.last_failure = failure
        match failure.trouble:
            case Trouble.BLIND:
                self.blind_until = now + LONGEST_REST_SECONDS
            case trouble if trouble in _NEEDS_AN_ADMIN:
                self.rests_until = now + REST_SECONDS
            case Trouble.RATE_LIMIT | Trouble.OUTAGE | Trouble.UNREACHABLE | Trouble.SLOW:
                self.strikes += 1
                rest = REST_SECONDS if self.strikes >= STRIKES_BEFORE_REST else 0
                asked = min(failure.wait or 0, LONGEST_REST_SECONDS)
                self.rests_until = max(self.rests_until, now + max(rest, asked))
