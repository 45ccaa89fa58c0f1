"""Every key that we keep. Those of one course share a hash tag."""

from dataclasses import dataclass
from hashlib import sha256

from core.messages import Address

COURSES = "tg:courses"  # set of ids
STUDENTS = "tg:students"  # scored by their last activity
SETUP_CODE = "tg:setup-code"  # a hash of its digest, and of the wrong tries at it
PROBE = "tg:probe"
INTERRUPTIONS = "tg:interruptions"  # the channel that names a thread whose turn must stop


def digest(*parts: str) -> str:
    """Stands for an id wherever it could outlive the deletion of a student."""
    return sha256(repr(parts).encode()).hexdigest()[:32]


def address(thread: str) -> str:
    return address_by_digest(digest(thread))


def address_by_digest(thread_digest: str) -> str:
    """A thread's ticket at the desk is its digest."""
    return f"tg:address:{thread_digest}"


def erased(thread: str) -> str:
    """Marks a thread that has just gone, for the sake of replies that are still being sent."""
    return f"tg:erased:{digest(thread)}"


def note(platform: str, name: str) -> str:
    return f"tg:note:{platform}:{name}"


def notes_about(student: str) -> str:
    """Each is a thread's digest, a space and the note's key, scored by when the note expires."""
    return f"tg:notes-about:{student}"


def bell(platform: str) -> str:
    """The channel that names a thread when its outbox gains something."""
    return f"tg:bell:{platform}"


# A course


def mirror_bell(course: str) -> str:
    return _in_course(course, "mirror-bell")


def draft(course: str, name: str) -> str:
    """A model's plan for one of the key's problems."""
    return _in_course(course, f"draft:{name}")


def students(course: str) -> str:
    return _in_course(course, "students")


def threads(course: str) -> str:
    """Scored by their last activity."""
    return _in_course(course, "threads")


def waiting(course: str) -> str:
    """Threads with something in the inbox, scored by when it last moved."""
    return _in_course(course, "waiting")


def unsent(course: str, platform: str) -> str:
    """The set of threads with something in the outbox."""
    return _in_course(course, f"unsent:{platform}")


def unmirrored(course: str) -> str:
    """Threads with notes for staff, the most pressing first."""
    return _in_course(course, "unmirrored")


def needing_staff(course: str) -> str:
    """Threads that wait for a TA or are with one, scored by when that began."""
    return _in_course(course, "needing-staff")


def with_dead_letters(course: str) -> str:
    """A set of threads."""
    return _in_course(course, "with-dead-letters")


def state(course: str) -> str:
    """A hash of what staff have set: `closed-until` and `key-version`."""
    return _in_course(course, "state")


def entries(course: str) -> str:
    """A hash of confirmed problems, which the next write of `changes` takes in."""
    return _in_course(course, "entries")


def changes(course: str) -> str:
    """All that staff have changed from chat."""
    return _in_course(course, "changes")


def revisions(course: str) -> str:
    """A list of the latest changes to the key, the newest first."""
    return _in_course(course, "revisions")


def upload(course: str, id: str) -> str:
    """One that waits to be confirmed."""
    return _in_course(course, f"upload:{digest(id)}")


def image(course: str, name: str) -> str:
    """The PNG of a problem that was uploaded in chat."""
    return _in_course(course, f"image:{digest(name)}")


def marked_by(course: str) -> str:
    """A hash of every problem that the course has had: a digest of what it was last marked by."""
    return _in_course(course, "marked-by")


def dissenters(course: str, *dissent: str) -> str:
    """A hash, by student."""
    return _in_course(course, f"dissenters:{digest(*dissent)}")


def tokens(course: str, day: str) -> str:
    return _in_course(course, f"tokens:{day}")


def counts(course: str) -> str:
    """A hash of running totals."""
    return _in_course(course, "counts")


def seen(course: str, event: str) -> str:
    return _in_course(course, f"seen:{digest(event)}")


def kept(course: str, token: str) -> str:
    """What waits behind one of the desk's buttons."""
    return _in_course(course, f"kept:{token}")


@dataclass(frozen=True, slots=True)
class StaffKeys:
    audit: str
    announcements: str  # posts still to be made in the desk's channel
    duty: str  # a hash, by TA
    calls: str  # a hash, by ticket, of those that have gone to one TA


def of_staff(course: str) -> StaffKeys:
    return StaffKeys(*(_in_course(course, f"staff:{name}") for name in StaffKeys.__match_args__))


@dataclass(frozen=True, slots=True)
class StudentKeys:
    standings: str  # a hash, by problem
    threads: str
    usage: str  # a hash of what counts against their quotas
    dissents: str  # the set of `dissenters` keys that they are in


def of_student(course: str, student: str) -> StudentKeys:
    names = StudentKeys.__match_args__
    return StudentKeys(*(_in_course(course, f"{name}:{student}") for name in names))


@dataclass(frozen=True, slots=True)
class ThreadKeys:
    thread: str
    inbox: str
    takeovers: str  # a copy of each that is in the inbox
    attempts: str
    audit: str
    outbox: str
    card: str
    mirror: str
    dead: str
    overflowed: str  # the student has lately been told that the inbox is full


def of_thread(course: str, thread: str) -> ThreadKeys:
    names = ThreadKeys.__match_args__
    return ThreadKeys(*(_in_course(course, f"{name}:{thread}") for name in names))


def of(address: Address) -> ThreadKeys:
    return of_thread(address.course, address.thread)


def _in_course(course: str, name: str) -> str:
    return f"tg:{{{course}}}:{name}"
