"""A problem, with all that its plan is made from. It is plain text, and stored as it stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256

from core.course import Entry, Mistake
from core.lettering import in_letters
from core.messages import Scope


class Source(StrEnum):
    KEY = "key"  # the course has it
    EXACT = "exact"  # it is only maths, and code solves it
    LAW = "law"  # the student's formula is on the formula sheet
    DRAFT = "draft"  # the model worked it privately, and may be wrong
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Secret:
    answer: str  # an unearned answer, as maths text: "8 A", "x = 6 or x = 9", "(x - 7)(x + 9)"
    problem: str  # the problem's text, whose givens are innocent


@dataclass(frozen=True, slots=True)
class Problem:
    text: str
    source: Source = Source.NONE
    answer: str = ""
    givens: Mapping[str, str] = field(default_factory=dict, hash=False)
    solution: str = ""  # one formula a line
    hints: tuple[str, ...] = ()
    entry_id: str | None = None
    law_names: Mapping[str, str] = field(default_factory=dict, hash=False)  # by language
    changed: tuple[str, ...] = ()  # in a variant, the givens that differ from the original's
    earlier: tuple[str, ...] = ()  # the answers that the student earned on its earlier parts
    # What a model's draft adds.
    is_drafted: bool = False  # the givens and the solution are a model's
    meanings: Mapping[str, str] = field(default_factory=dict, hash=False)  # of its letters
    asked: str = ""  # the answer in its letters, if that is not simply the last one found
    task: str = ""  # the question as only maths
    # What a teacher may add.
    form: str = ""
    tolerance: str = ""
    mistakes: tuple[Mistake, ...] = field(default=(), repr=False)  # no mark rests on them
    image: str = field(default="", repr=False)
    # What a twin adds.
    twin_of: str = ""  # in one set for practice, the id of the problem that it is like
    varied_from: str = ""  # in a student's own version, the edition of the entry

    @classmethod
    def from_entry(cls, entry: Entry) -> "Problem":
        givens, solution, meanings = in_letters(entry.givens, entry.solution)
        return cls(
            entry.question,
            Source.KEY,
            entry.answer,
            givens,
            solution,
            entry.hints,
            entry.id,
            meanings=meanings,
            form=entry.form,
            tolerance=entry.tolerance,
            mistakes=entry.mistakes,
            image=entry.image,
        )

    @property
    def id(self) -> str:
        """The same for every student and thread."""
        if self.entry_id and not self.changed:
            return self.entry_id
        return "#" + sha256(f"{self.text}{self.changes}".encode()).hexdigest()[:16]

    @property
    def has_numbers(self) -> bool:
        """Or an answer. "What is the area of a circle?" has neither, and asks about an idea."""
        return bool(self.answer) or any(map(str.isdigit, self.text))

    @property
    def has_a_picture(self) -> bool:
        """Or a link, which may be to one."""
        return bool(self.image) or "://" in self.text

    @property
    def changes(self) -> str:
        return ", ".join(f"{name} = {self.givens[name]}" for name in self.changed)

    @property
    def latest_change(self) -> str:
        return f"{self.changed[-1]} = {self.givens[self.changed[-1]]}"

    @property
    def stated_givens(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.givens.items())

    @property
    def secret(self) -> Secret:
        """A student's own wording of a problem may hold their guess, which is no given."""
        is_trusted = self.scope is Scope.ANSWER and not self.changed
        return Secret(self.answer, self.text if is_trusted else self.stated_givens)

    @property
    def title(self) -> str:
        name = self.entry_id or " ".join(self.text.split())[:80]
        return f"{name} ({self.changes})" if self.changed else name

    @property
    def basis(self) -> str:
        """What an answer is checked against. The key has no answer for a twin's numbers."""
        if self.twin_of and self.source is Source.KEY:
            return "practice"
        return "varied" if self.varied_from else self.source

    @property
    def scope(self) -> Scope:
        return Scope.ANSWER if self.source in (Source.KEY, Source.EXACT) else Scope.CALCULATION
