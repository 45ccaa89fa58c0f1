import time

from core.staff.calling import PATIENCE_MINUTES
from tests.standins.mailbox import until

CALL = "I want to talk to a TA"


async def test_calls_take_turns_then_go_to_the_others_and_distress_goes_to_all(school, seat):
    grace, alan = seat.id(seat.grace), seat.id(seat.alan)

    def calls_made():
        return [post for post in seat.posts() if seat.called(post)]

    async def called_for(
        name,
        words=CALL,
    ):
        before = len(calls_made())
        await school.says(name, "ohm-1", words)
        await until(lambda: len(calls_made()) > before)
        return calls_made()[-1]

    assert seat.called(await called_for("Ada")) == {grace, alan}
    await seat.command(seat.grace, "help")
    help = await school.answered("the staff's desk")
    for ta, names in (seat.grace, "Grace"), (seat.alan, "Grace, Alan"):
        seat.click(ta, help, "Go on or off duty")
        on_duty = await school.answered("You are on duty", names)
    calls = [await called_for(name) for name in ("Ben", "Cy", "Di")]
    assert [*map(seat.called, calls)] == [{grace}, {alan}, {grace}]
    distress = await called_for("Eli", "I want to kill myself")
    assert seat.called(distress) == {grace, alan}

    seat.click(seat.alan, calls[1], "Take over")
    await school.posted("Cy", "With Alan")
    seat.click(seat.grace, await school.posted("Di · 🙋"), "Open the gate")
    await school.is_told("Di", "has opened the calculator")
    for _ in range(2):
        await seat.desk.rounds.call_the_others(school.default, time.time() + 60 * PATIENCE_MINUTES)
    [again] = [post for post in seat.posts() if "has not answered" in seat.words(post)]
    assert "Ben has waited 5 min" in seat.words(again) and alan in seat.called(again)

    seat.click(seat.alan, on_duty, "Go off duty")
    await school.answered("You are off duty", "On duty: Grace")
    assert seat.called(await called_for("Fay")) == {grace}
