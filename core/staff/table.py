"""All that staff can do. `FrontDesk` has checked their rights before any of it runs."""

from functools import partial

from core.messages import Act
from core.staff.commands import (
    channels,
    claiming,
    duty,
    keying,
    old_badges,
    pausing,
    records,
    reporting,
    revising,
    sets,
    setting_up,
    staffing,
    threads,
    uploading,
    waiting,
)
from core.staff.office import Action, Office
from core.staff.requests import DeskRequest
from core.staff.views import ActionButton, Style, Text, View, plain

UPLOAD = "upload"  # the row that gets each file that is dropped in the desk's channel


async def show_help(office: Office, request: DeskRequest) -> View:
    commands = [office.say(f"desk-help.{name}") for name, row in ACTIONS.items() if row.is_command]
    buttons = [
        ActionButton(office.say(f"desk-button.{name}"), name)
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
    "homework": Action(records.homework, is_command=True, is_on_help=True),
    "progress": Action(records.student, is_command=True, is_on_help=True),
    "gradebook": Action(records.gradebook, is_command=True, is_on_help=True),
    "key": Action(keying.show, is_command=True, is_on_help=True),
    "pause": Action(pausing.pause, is_command=True, is_on_help=True),
    "resume": Action(pausing.resume, is_command=True, is_on_help=True),
    "report": Action(reporting.show, is_command=True, is_on_help=True),
    "setup": Action(claiming.setup, is_command=True, is_on_help=True, is_open=True),
    # On the set-up
    "new-course": Action(claiming.new_course, is_open=True),
    "join": Action(claiming.join, is_open=True),
    "settings": Action(setting_up.settings),
    "mirror": Action(setting_up.mirror),
    "desk-here": Action(channels.desk_here),
    "students-here": Action(channels.students_here),
    "leave-channel": Action(channels.leave),
    "add-staff": Action(staffing.add),
    "remove-staff": Action(staffing.remove),
    # On homework
    "edit-set": Action(sets.edit),
    "ask-remove-set": Action(sets.ask_to_remove),
    "remove-set": Action(sets.remove),
    "marks": Action(records.marks),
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
    "write-entry": Action(keying.write),
    "use-answer": Action(keying.use_answer),
    "remove-entry": Action(keying.remove),
    UPLOAD: Action(uploading.receive),
    "show-upload": Action(uploading.show),
    "confirm-upload": Action(uploading.confirm),
    "cancel-upload": Action(uploading.cancel),
    "revisions": Action(revising.history),
    "undo": Action(revising.undo),
    "old-badges": Action(old_badges.show),
    "keep-old": Action(old_badges.keep),
    "withdraw-old": Action(old_badges.withdraw),
}
