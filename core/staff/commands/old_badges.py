"""Badges for a value that the key now rejects. They stay unless staff withdraw them."""

from collections.abc import Sequence

from core.course import Entry
from core.display.clipping import clip
from core.messages import Act, StaffAction
from core.ports import TooHeavy
from core.staff.office import Office
from core.staff.people import MAX_NAME_LENGTH
from core.staff.remarking import OldBadge
from core.staff.requests import DeskRequest, tag, ticket
from core.staff.views import MAX_OPTIONS, ActionButton, Menu, MenuItem, View, plain

MAX_VALUE_LENGTH = 40


async def after_mending(office: Office, request: DeskRequest, ids: Sequence[str]) -> View | None:
    try:
        found = {id: held for id in ids if (held := await _held(office, id))}
    except TooHeavy:
        return View(plain(office.say("old-badges.too-heavy")))
    if not found:
        return None
    first, *others = found
    view = _by_problem(office, found) if others else _listed(office, first, found[first])
    return await office.post(request, view, "badges")


async def show(office: Office, request: DeskRequest) -> View:
    entry, held = await _asked_about(office, request)
    return _listed(office, entry.id, held)


async def withdraw(office: Office, request: DeskRequest) -> View:
    """All of them, or the one whose thread follows the problem in the argument."""
    entry, held = await _asked_about(office, request)
    only, by = request.argument.partition(":")[2], request.who.as_staff
    if not (chosen := [badge for badge in held if only in ("", ticket(badge.thread.thread))]):
        raise office.declined("old-badges.gone")
    why = office.say("old-badges.why")
    for badge in chosen:
        # A course takes an event's id only once, so each thread needs its own.
        id = f"{request.who.platform}-{request.id}-{ticket(badge.thread.thread)}"
        action = StaffAction(id, Act.WITHDRAW, by, why, problem=entry.id)
        await office.store.enqueue(badge.thread, action)
    return _decided(office, request, "withdrawn", entry, chosen)


async def keep(office: Office, request: DeskRequest) -> View:
    return _decided(office, request, "kept", *await _asked_about(office, request))


async def _asked_about(office: Office, request: DeskRequest) -> tuple[Entry, list[OldBadge]]:
    """Afresh for each click: a student may have earned the right badge since the list was made."""
    entry = office.problem(request.argument.partition(":")[0])
    if not (held := await _held(office, entry.id)):
        raise office.declined("old-badges.none", id=entry.id)
    return entry, held


async def _held(office: Office, id: str) -> list[OldBadge]:
    return await office.key.old_badges(office.course.id, id)


def _listed(office: Office, id: str, held: Sequence[OldBadge]) -> View:
    some = held[:MAX_OPTIONS]
    lines = [
        office.say(
            "student-record.line", name=_name(office, b), state=clip(b.value, MAX_VALUE_LENGTH)
        )
        for b in some
    ]
    if more := len(held) - len(some):
        lines.append(office.say("student-record.more", count=more))
    title = office.say("old-badges.title", id=id, count=len(held))
    options = (MenuItem(_name(office, b), f"{tag(id)}:{ticket(b.thread.thread)}") for b in some)
    return View(
        plain("\n".join([title, *lines]), office.say("old-badges.stay")),
        tuple(
            ActionButton(office.say(f"old-badges.{a}"), a, tag(id))
            for a in ("keep-old", "withdraw-old")
        ),
        Menu(office.say("old-badges.one"), "withdraw-old", tuple(options)) if held[1:] else None,
    )


def _by_problem(office: Office, found: dict[str, list[OldBadge]]) -> View:
    options = [MenuItem(f"{id} ({len(held)})", tag(id)) for id, held in found.items()]
    words = office.say("old-badges.several", count=len(found))
    menu = Menu(office.say("key.choose"), "old-badges", tuple(options[:MAX_OPTIONS]))
    return View(plain(words, office.say("old-badges.stay")), menu=menu)


def _decided(
    office: Office, request: DeskRequest, how: str, entry: Entry, badges: Sequence[OldBadge]
) -> View:
    office.trail.add(f"old_badges_{how}", problem=entry.id, count=len(badges))
    names = [_name(office, badge) for badge in badges[:MAX_OPTIONS]] + ["…"] * bool(
        badges[MAX_OPTIONS:]
    )
    slots = {"name": request.who.as_staff.name, "students": office.say("effort.comma").join(names)}
    return View(plain(office.say(f"old-badges.{how}", id=entry.id, **slots)), is_posted=True)


def _name(office: Office, badge: OldBadge) -> str:
    return clip(badge.thread.student.name, MAX_NAME_LENGTH) or office.say("card.anonymous")
