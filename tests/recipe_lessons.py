"""Lessons that need what `test_recipes` adds. They run alone, as the code reads its tables once."""

import asyncio
from dataclasses import replace

from core.course import Entry
from core.messages import Button, Scope
from tests.lesson import COURSE, OHM, Lesson

ROMAN = Entry("roman-1", "Write 14 in Roman numerals.", "XIV")
SPANISH = replace(COURSE, language="es", problems=(OHM, ROMAN))


async def a_language():
    reply = await Lesson().says("¿Cómo empiezo?")
    assert reply.language == "es", reply
    ana = Lesson(course=SPANISH)
    reply = await ana.says(OHM.id, "I = 24/3 = 8 A")
    assert reply.badge and reply.language == "es", reply
    twin = await ana.taps(Button.PRACTICE)
    assert "resistor" in twin.text and "24 V" not in twin.text and twin.language == "es", twin


async def a_law_and_a_card_in_that_language():
    reply = await Lesson(course=SPANISH).says("Q = m/t = 12 kg / 4 s = 3 kg/s")
    assert reply.badge and reply.badge.scope is Scope.CALCULATION, reply
    assert "Mass flow rate" in reply.badge.detail, reply
    reply = await Lesson(course=SPANISH).says("¿what is mass flux?")
    assert "passes a point" in reply.text and reply.language == "es", reply


async def a_misconception_in_that_language():
    reply = await Lesson(course=SPANISH).says("simplify 4x + 3x", "4x + 3x = x^7")
    assert "Does a power count terms" in reply.text and reply.language == "es", reply


async def a_unit():
    reply = await Lesson().says("convert 15 carats to g", "15 * 0.2 = 3 g")
    assert reply.badge, reply


async def a_kind_of_answer():
    ada = Lesson("It is XIV.", "It is XIV.", course=replace(SPANISH, language="en"))
    assert "XIV" not in (reply := await ada.says(ROMAN.id)).text, reply
    assert (reply := await ada.says("XVI")).verdict == "incorrect", reply
    assert (reply := await ada.says("XIV")).badge, reply


async def play():
    await a_language()
    await a_law_and_a_card_in_that_language()
    await a_misconception_in_that_language()
    await a_unit()
    await a_kind_of_answer()


if __name__ == "__main__":
    asyncio.run(play())
