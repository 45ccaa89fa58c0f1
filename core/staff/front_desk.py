"""The one way to an action: find the course, check the asker's rights, audit, and run it."""

import re
import time
from dataclasses import dataclass, replace

from core.audit import Trail
from core.catalogue import say
from core.course import Course
from core.ports import Pool, TooHeavy
from core.staff.changes import ChangeRefused
from core.staff.homework import Unavailable
from core.staff.office import KEPT_FORM, Action, Declined, Later, Office, button_to
from core.staff.ports import Cards, Charts, Classbook, Courses, Key, Rooms, Store
from core.staff.requests import DeskRequest, Member, Via, tag, ticket
from core.staff.table import ACTIONS
from core.staff.views import Answer, Dialog, View, of_course, plain

_TYPED = r"(?s)[!！]([A-Za-z][A-Za-z-]*)[:：]?\s*(.*)"


def commands() -> list[str]:
    return [name for name, action in ACTIONS.items() if action.is_command]


def as_command(id: str, who: Member, channel: str, words: str) -> DeskRequest:
    """Of all that follows `/tutor`. An unknown word gets the help."""
    name, _, rest = " ".join(words.split()).partition(" ")
    name, rest = (name.lower(), rest) if name.lower() in commands() else ("help", "")
    return DeskRequest(id, who, channel, Via.COMMAND, name, rest)


def as_typed(text: str) -> tuple[str, str]:
    """The action and the argument of a message among staff. Mere talk has no action."""
    if not (command := re.fullmatch(_TYPED, text)):
        return "", text
    names = (name for name, action in ACTIONS.items() if command[1].lower() in action.typed)
    return next(names, "usage"), command[2]


def refusal(words: str) -> View:
    return View(plain(words), is_refusal=True)


@dataclass(frozen=True, slots=True)
class FrontDesk:
    library: Courses
    store: Store
    pool: Pool
    charts: Charts
    cards: Cards
    rooms: Rooms
    key: Key
    classbook: Classbook

    def courses_of(self, who: Member) -> list[Course]:
        return [course for course in self.library.courses.values() if who.is_staff_of(course)]

    def language(self, who: Member) -> str:
        return next((course.language for course in self.courses_of(who)), who.language)

    async def answer(self, request: DeskRequest, later: Later) -> Answer:
        if not request.action:
            return await self._remind(request)
        try:
            course, request = await self.admit(request)
        except Declined as why_not:
            return refusal(str(why_not))
        trail = Trail(course.id, 0, time.time())
        office = Office(
            *(course, self.library, self.store, self.pool, self.charts, self.cards),
            *(self.rooms, self.key, self.classbook, trail, later),
        )
        # Staff are on record before anything happens. A stranger is only if they get in.
        is_staff = request.who.is_staff_of(course)
        about = {"thread": ticket(request.thread.thread)} if request.thread else {}
        staff = request.who.as_staff.id
        trail.add("desk_action", staff=staff, action=request.action, via=request.via, **about)
        if is_staff:
            await self._record(course, trail)
        answer = await self._run_or_refuse(office, request)
        if isinstance(answer, View) and answer.is_refusal:
            trail.add("desk_declined")
        acted_on = self.library.courses.get(answer.course, course) if answer else course
        if is_staff or request.who.is_staff_of(acted_on):
            await self._record(acted_on, trail)
        return answer

    async def admit(self, request: DeskRequest) -> tuple[Course, DeskRequest]:
        """Raises `Declined` unless the asker may run this action at this moment."""
        who = request.who
        if (action := ACTIONS.get(request.action)) is None:
            raise Declined(self.language(who), "desk.forgotten")
        if action.on_thread and not (request.thread or _opens_form(request)):
            request = await self._with_thread(request)
        course, request = self._find_course(action, request)
        if not (action.is_open or who.is_staff_of(course)):
            raise Declined(course.language, "desk.not-staff", course=course.name)
        return course, request

    async def behind_a_button(self, form: Dialog) -> View:
        """For where a platform allows no form to open, as in answer to a message."""
        flaws = [f"{field.label}: {field.flaw}" for field in form.fields if field.flaw]
        label = say(form.language, "desk.edit" if flaws else "desk.open-form")
        button = await button_to(form, label, self.store.staffroom)
        text = plain(form.title, *flaws)
        return View(text, (button,), course=form.course, language=form.language)

    async def _with_thread(self, request: DeskRequest) -> DeskRequest:
        if request.via is Via.TYPED:
            raise Declined(self.language(request.who), "desk.not-a-thread")
        if not (thread := await self.store.staffroom.thread(request.argument)):
            raise Declined(self.language(request.who), "desk.forgotten")
        return replace(request, thread=thread, argument="")

    def _find_course(self, action: Action, request: DeskRequest) -> tuple[Course, DeskRequest]:
        """The thread's or the button's; else the one named, the channel's, or the asker's."""
        courses, who = self.library.courses, request.who
        if wanted := tag(request.thread.course) if request.thread else request.course:
            if course := next((c for c in courses.values() if tag(c.id) == wanted), None):
                return course, request
            why = "desk.forgotten" if request.thread else "desk.expired"
            raise Declined(self.language(who), why)
        first, _, rest = request.argument.partition(" ")
        if request.via in (Via.COMMAND, Via.FILE) and first in courses:
            return courses[first], replace(request, argument=rest)
        own = self.courses_of(who)
        here = [course for course in courses.values() if request.channel in _channels(course)]
        match [course for course in here if course in own] or here[:1] or own:
            case [course]:
                return course, request
            case likeliest if action.is_open:
                return next(iter(likeliest), self.library.default), request
            case []:
                raise Declined(who.language, "desk.no-course")
            case several:
                ids = ", ".join(course.id for course in several)
                raise Declined(several[0].language, "desk.which-course", courses=ids)

    async def _run_or_refuse(self, office: Office, request: DeskRequest) -> Answer:
        try:
            return await self._run(office, request)
        except (Declined, Unavailable) as why_not:
            return refusal(str(why_not))
        except ChangeRefused as why_not:
            return refusal(why_not.told(office.course.language))
        except TooHeavy:
            return refusal(office.say("key.too-heavy"))

    async def _run(self, office: Office, request: DeskRequest) -> Answer:
        course, staffroom = office.course, self.store.staffroom
        if _opens_form(request):
            form = await staffroom.kept(course.id, request.argument.removeprefix(KEPT_FORM), Dialog)
            if not (form and form.action == request.action):
                raise office.declined("desk.expired")
            return form
        match await ACTIONS[request.action].run(office, request):
            case None:
                return None
            case Dialog() as form:
                return of_course(course, form)
            case view:
                return (
                    await office.post(request, view) if view.is_posted else of_course(course, view)
                )

    async def _remind(self, request: DeskRequest) -> View | None:
        """Talk under a card stays among staff, which is easy to forget while a student waits."""
        thread = request.thread
        course = self.library.courses.get(thread.course) if thread else None
        if not (thread and course and request.who.is_staff_of(course)):
            return None
        card = await self.store.desk.card(thread)
        return View(plain(say(course.language, "desk.unseen"))) if card and card.holder else None

    async def _record(self, course: Course, trail: Trail) -> None:
        if trail.events:
            await self.store.staffroom.record(course.id, trail.events)
            trail.events.clear()


def _opens_form(request: DeskRequest) -> bool:
    return request.via is Via.BUTTON and request.argument.startswith(KEPT_FORM)


def _channels(course: Course) -> set[str]:
    desks = course.ta_channel, course.discord_ta_channel
    return {*desks, *course.slack_channels, *course.discord_channels} - {""}
