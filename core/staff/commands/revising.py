"""What follows any change to the key: a post that records it, and a way to undo it."""

from core.display.clipping import clip
from core.staff.cards import clock
from core.staff.changes import Revision, by_name
from core.staff.commands import old_badges
from core.staff.office import Office
from core.staff.remarking import marked_by
from core.staff.requests import DeskRequest
from core.staff.views import ActionButton, Style, Text, View, plain

MAX_IDS = 8
MAX_ID_LENGTH = 40


async def announce(
    office: Office,
    request: DeskRequest,
    revision: Revision,
    text: tuple[Text, ...],
    *buttons: ActionButton,
) -> View | None:
    """Any badges on an old answer are listed after it."""
    before, after = revision.changes.before.problems, revision.changes.after.problems
    old = {id: marked_by(entry) for id, entry in by_name(before).items()}
    mended = [e.id for id, e in by_name(after).items() if old.get(id) not in (None, marked_by(e))]
    touched = dict.fromkeys(entry.id for entry in (*before, *after))
    office.trail.add("key_changed", problems=" ".join(touched))
    undo = ActionButton(office.say("revision.undo"), "undo", revision.id)
    remarking = plain(office.say("revision.re-marking") if mended else "")
    answer = await office.post(request, View((*text, *remarking), (*buttons, undo)))
    if mended:
        office.later(old_badges.after_mending(office, request, mended))
    return answer


async def history(office: Office, request: DeskRequest) -> View:
    revisions = await office.key.revisions(office.course.id)
    if not revisions:
        raise office.declined("revision.none")
    lines, buttons = [], []
    for number, each in enumerate(revisions, 1):
        lines.append(f"{number}. {clock(office.course, each.at)} · {summary(office, each)}")
        buttons.append(
            ActionButton(office.say("revision.undo-one", number=number), "undo", each.id)
        )
    title = Text(office.say("revision.title"), Style.HEADING)
    return View((title, Text("\n".join(lines))), tuple(buttons))


async def undo(office: Office, request: DeskRequest) -> View | None:
    by = request.who.as_staff
    revision = await office.key.undo(office.course.id, request.argument, by.id)
    words = office.say("revision.undone", name=by.name, changes=summary(office, revision))
    return await announce(office, request, revision, plain(words))


def summary(office: Office, revision: Revision) -> str:
    """By ids alone, so it holds no answer."""
    before, after = (by_name(c.problems) for c in (revision.changes.before, revision.changes.after))
    kinds = {
        "added": [entry.id for id, entry in after.items() if id not in before],
        "changed": [entry.id for id, entry in after.items() if id in before],
        "removed": [entry.id for id, entry in before.items() if id not in after],
    }
    parts = (
        office.say(f"revision.{kind}", ids=some_ids(office, ids))
        for kind, ids in kinds.items()
        if ids
    )
    return " · ".join(parts)


def some_ids(office: Office, ids: list[str]) -> str:
    listed = office.say("effort.comma").join(clip(id, MAX_ID_LENGTH) for id in ids[:MAX_IDS])
    more = len(ids) - MAX_IDS
    return office.say("revision.and-more", ids=listed, count=more) if more > 0 else listed
