"""Every key that we keep. Those of one course share a hash tag, as a script needs them to."""

from dataclasses import dataclass

from core.messages import Address

COURSES = "tg:courses"  # set of ids
PROBE = "tg:probe"


def address(thread: str) -> str:
    return f"tg:address:{thread}"


def note(platform: str, name: str) -> str:
    return f"tg:note:{platform}:{name}"


def bell(platform: str) -> str:
    """The channel that names a thread when its outbox gains something."""
    return f"tg:bell:{platform}"


def standings(course: str, student: str) -> str:
    """A hash, by problem."""
    return _in_course(course, f"standings:{student}")


def waiting(course: str) -> str:
    """Threads with something in the inbox, scored by when it last moved."""
    return _in_course(course, "waiting")


def unsent(course: str, platform: str) -> str:
    """The set of threads with something in the outbox."""
    return _in_course(course, f"unsent:{platform}")


def dead_letters(course: str) -> str:
    return _in_course(course, "dead-letters")


def seen(course: str, event: str) -> str:
    return _in_course(course, f"seen:{event}")


@dataclass(frozen=True, slots=True)
class ThreadKeys:
    thread: str
    inbox: str
    attempts: str
    audit: str
    outbox: str


def of(address: Address) -> ThreadKeys:
    names = ThreadKeys.__match_args__
    return ThreadKeys(*(_in_course(address.course, f"{name}:{address.thread}") for name in names))


def _in_course(course: str, name: str) -> str:
    return f"tg:{{{course}}}:{name}"
