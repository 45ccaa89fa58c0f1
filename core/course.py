"""A course, as its teacher wrote it. All maths here is text, so `0.10` keeps its figures."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from core.catalogue import DEFAULT_LANGUAGE
from core.messages import Address
from core.options import lettered

# The way to one value of a course: ("problems", 3, "hints", 0).
Place = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    """A wrong answer or line that a teacher expects."""

    answer: str
    name: str = ""  # in the class report
    ask: str = ""  # of the student


@dataclass(frozen=True, slots=True)
class Entry:
    """One problem of the answer key."""

    id: str
    text: str
    answer: str
    givens: Mapping[str, str] = field(default_factory=dict)
    solution: str = ""  # one formula a line
    hints: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # of a multiple-choice question, unless its text has them
    form: str = ""  # that the answer must have, unless its text says
    tolerance: str = ""
    topic: str = ""
    vary: bool = False  # each student gets numbers of their own
    mistakes: tuple[Mistake, ...] = ()
    image: str = field(default="", repr=False)  # a path from the course file's folder

    @property
    def question(self) -> str:
        return "\n".join([self.text, *map(str, lettered(self.options))])


@dataclass(frozen=True, slots=True)
class Law:
    """One line of the formula sheet."""

    formula: str  # "V = I * R"
    units: Mapping[str, str]  # for each letter; "" when it has none
    names: Mapping[str, str]  # by language
    # Other letters and words for each letter, in any language: {"V": ("U", "voltage", "電壓")}.
    aliases: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Accepted values of its constants, the most exact first: {"g": ("9.81 m/s^2", "10 m/s^2")}.
    constants: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class HomeworkSet:
    """Its times are as a teacher writes them, in the course's zone: `2027-01-08 09:00`."""

    id: str
    name: str = ""
    problems: tuple[str, ...] = ()  # their ids
    opens: str = ""  # a day alone means its start; with none, it is open
    due: str = ""  # a day alone means its end; with none, nothing is late

    @property
    def title(self) -> str:
        return self.name or self.id


@dataclass(frozen=True, slots=True)
class Enrolled:
    """One row of a roster: a student as the school knows them, and their chat accounts."""

    id: str  # the school's
    name: str = ""
    discord: str = ""  # their id there, or several with spaces between
    slack: str = ""
    email: str = ""
    section: str = ""

    @property
    def accounts(self) -> tuple[str, ...]:
        """As in `Student.id`."""
        ids = {"discord": self.discord, "slack": self.slack}
        return tuple(f"{platform}-{id}" for platform, own in ids.items() for id in own.split())


@dataclass(frozen=True, slots=True)
class Tries:
    before_help: int = 3
    before_pause: int = 6
    pause_minutes: int = 10


@dataclass(frozen=True, slots=True)
class Quotas:
    messages_a_minute: int = 30  # for each student
    model_turns_a_day: int = 200  # for each student; after that the catalogue answers
    tokens_a_day: int = 5_000_000  # for the whole course


@dataclass(frozen=True, eq=False)
class Course:
    """Each field but `id` is a key of the course file, read according to its type."""

    id: str  # the file's name without its ending
    name: str
    language: str = DEFAULT_LANGUAGE
    problems: tuple[Entry, ...] = ()
    formulas: tuple[Law, ...] = ()  # beside the bundled sheet
    tries: Tries = field(default_factory=Tries)
    discord_channels: tuple[str, ...] = ()
    slack_channels: tuple[str, ...] = ()
    private_threads: bool = False
    ta_channel: str = ""  # in Slack
    staff: tuple[str, ...] = ()  # Slack member ids and Discord user ids
    discord_staff_role: str = ""  # for a class with no Slack
    discord_ta_channel: str = ""
    mirror_flagged_only: bool = False
    support_line: str = ""  # shown to a student who may be in distress
    timezone: str = "UTC"
    quotas: Quotas = field(default_factory=Quotas)
    notes: str = ""  # a file or a folder, from the course file's own folder
    sets: tuple[HomeworkSet, ...] = ()
    roster: str = ""  # a spreadsheet, from the course file's own folder
    students: tuple[Enrolled, ...] = ()  # a roster's rows, which take the place of that file

    @property
    def desk_platform(self) -> str:
        """Where its staff are called, if anywhere."""
        by_id = self.discord_ta_channel and self.staff_on("discord")
        return "slack" if self.ta_channel else "discord" if self.discord_staff_role or by_id else ""

    @property
    def desk_channel(self) -> str:
        return self.discord_ta_channel if self.desk_platform == "discord" else self.ta_channel

    def staff_on(self, platform: str) -> tuple[str, ...]:
        """Discord's ids are numbers, and Slack's are not."""
        return tuple(id for id in self.staff if id.isdecimal() == (platform == "discord"))

    @cached_property
    def has_varied_problems(self) -> bool:
        return any(entry.vary for entry in self.problems)

    @property
    def has_desk(self) -> bool:
        return bool(self.desk_platform)

    def can_call_staff(self, address: Address, absent_platforms: Collection[str] = ()) -> bool:
        """With no TA channel, staff are called in the thread itself, so it must be in a server."""
        if self.desk_platform in absent_platforms:
            return False
        in_a_server = address.platform == "discord" and not address.private
        return bool(self.desk_channel or (self.discord_staff_role and in_a_server))
