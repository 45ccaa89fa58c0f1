"""Which problem of the answer key a student means."""

from core.problems.matching.search import (
    Match,
    are_parts,
    entries_with_givens,
    entry_with_id,
    find_entry,
)

__all__ = ["Match", "are_parts", "entries_with_givens", "entry_with_id", "find_entry"]
