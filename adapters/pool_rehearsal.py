"""Imported once by the fork server of a pool that teaches, after `pool_warm_up`.

A lesson compiles a few hundred patterns on first use. Holding one here spares every worker,
above all one that replaces a killed worker in the middle of other students' turns.
"""

import asyncio
import gc
from collections.abc import Callable

from core.course import Course, Entry
from core.guard import Secret, Watch
from core.messages import Address, Message, Student
from core.ports import NO_MODELS, Arguments, T
from core.speaking.vetting import vet
from core.thread import Thread
from core.tutor import Tutor

CART = Entry(
    "cart", "A 2 kg cart moves at 3 m/s.", "6 kg m/s", {"m": "2 kg", "v": "3 m/s"}, "p = m v"
)
LESSON = (
    *("cart", "which law?", "is it 5?", "p = m*v", "p = 2*3 = 6 kg m/s"),
    *("solve 2x + 3 = 11", "2x = 14", "so 2x = 8", "x = 4", "simplify √450"),
)


class _Here:
    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return job(*arguments)


async def _rehearse() -> None:
    course, tutor = Course("", "", problems=(CART,)), Tutor(NO_MODELS, _Here())
    thread = Thread(Address("", "", Student(""), ""), course.language)
    for line in LESSON:
        thread = (await tutor.respond(course, thread, {}, [Message(line, line)])).thread
    watch = Watch((Secret(CART.answer, CART.text),), LESSON, True, True)
    vet("Look at the 2 kg again. Which law needs it?", watch, None)


asyncio.run(_rehearse())
gc.freeze()
