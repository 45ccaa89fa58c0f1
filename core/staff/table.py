"""All that staff can do. `FrontDesk` has checked their rights before any of it runs."""

from functools import partial

from core.messages import Act
from core.staff.commands import duty, keying, pausing, reporting, threads, waiting
from core.staff.office import Action, Office
from core.staff.requests import Request
from core.staff.views import Button, Style, Text, View, plain

UPLOAD = "upload"  # a row of this name gets each file that is dropped in the desk's channel


async def show_help(office: Office, request: Request) -> View:
    commands = [office.say(f"desk-help.{name}") for name, row in ACTIONS.items() if row.is_command]
    buttons = [
        Button(office.say(f"desk-button.{name}"), name)
        for name, row in ACTIONS.items()
        if row.is_on_help
    ]
    title = Text(office.say("desk.title", course=office.course.name), Style.HEADING)
    return View((title, *plain("\n".join(commands), office.say("desk.typing"))), tuple(buttons))


def _acting(act: Act, *typed: str) -> Action:
    return Action(partial(threads.act, act), on_thread=True, typed=(act.value, *typed))


ACTIONS: dict[str, Action] = {
    # On the class
    "help": Action(show_help, is_command=True),
    "queue": Action(waiting.queue, is_command=True, is_on_help=True),
    "duty": Action(duty.change, is_on_help=True),
    "pause": Action(pausing.pause, is_command=True, is_on_help=True),
    "resume": Action(pausing.resume, is_command=True, is_on_help=True),
    "report": Action(reporting.show, is_command=True, is_on_help=True),
    # On a student's thread
    "card": Action(threads.show_card, on_thread=True),
    "take-over": _acting(Act.TAKE_OVER, "take"),
    "reply": _acting(Act.REPLY),
    "hand-back": _acting(Act.HAND_BACK, "hand", "back"),
    "open-gate": _acting(Act.OPEN_GATE, "open"),
    "override": _acting(Act.OVERRIDE, "accept"),
    "withdraw": _acting(Act.WITHDRAW),
    "resolve": _acting(Act.RESOLVE),
    "pass-on": Action(threads.pass_on, on_thread=True),
    "wrote": Action(threads.wrote, on_thread=True),
    "usage": Action(threads.usage, on_thread=True),
    # On the key
    "add-entry": Action(keying.add, on_thread=True),
    "correct-entry": Action(keying.correct),
    "preview": Action(keying.preview),
    "save": Action(keying.save),
}
