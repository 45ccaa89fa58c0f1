"""The name that the manual gives this. It reads prose, so it lives above the maths."""

from core.reading.questions import Kind, Task, read_question, read_task, solve

__all__ = ["Kind", "Task", "read_question", "read_task", "solve"]
