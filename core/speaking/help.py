"""A piece of help, and what the turn must remember of it."""

from dataclasses import dataclass, replace

from core.staff.desk import Flag


@dataclass(frozen=True, slots=True)
class Help:
    text: str
    hints_used: int = 0  # of the course's, counting from the first
    twins_used: int = 0  # likewise, of the problem's worked twins
    is_nudge: bool = False
    flag: Flag | None = None
    hinted: str = ""  # a hint from the plan, which is never given twice

    def after(self, paragraph: str) -> "Help":
        return replace(self, text="\n\n".join(filter(None, [paragraph, self.text])))


def code(maths: str) -> str:
    return f"`{maths}`"
