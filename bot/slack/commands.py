"""`/tutor` and its subcommands."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Command:
    user: str
    channel: str
    words: str  # after the subcommand's name, unescaped
    trigger: str  # unique, and opens a modal
