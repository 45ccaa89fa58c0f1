"""The first wrong line of a student's work."""

from contextlib import suppress

from core.checking.page import Page
from core.maths.errors import MathsError
from core.maths.evaluate import free_symbols
from core.maths.working.chains import Working
from core.maths.working.narrowing import stated_values
from core.maths.working.worksheet import DoesNotFollow, Worksheet
from core.reading.working import Statement


def first_wrong_line(work: str, above: str = "") -> int | None:
    """Counted from 1. `above` is taken as true, and a line that cannot be read is not wrong."""
    try:
        page = Page.of(work, above)
    except MathsError:
        return None
    working = Working(Worksheet(page.units))
    for index, statement in enumerate(page.statements):
        try:
            working = page.read(working, index)
        except DoesNotFollow:
            if statement.line > 0 and not _is_supposed(statement):
                return min([statement.line, *page.abandoned_cases(working.sheet, statement)])
            working = Working(working.sheet.without(free_symbols(statement.node)))
            with suppress(DoesNotFollow):
                working = page.read(working, index)
    return min((*page.lost_roots(working.sheet), *page.kept_roots(working.sheet)), default=None)


def _is_supposed(statement: Statement) -> bool:
    """Whether it gives a letter a value afresh, as "when x = 2" does."""
    node = statement.node
    return statement.is_supposed and bool(free_symbols(node) and stated_values(node))
