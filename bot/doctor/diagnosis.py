from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    OK = "ok"
    WARN = "warn"  # it runs, but would an admin want it so?
    FAIL = "FAIL"


@dataclass(frozen=True, slots=True)
class Diagnosis:
    level: Severity
    text: str  # unless all is well, it ends with the fix
