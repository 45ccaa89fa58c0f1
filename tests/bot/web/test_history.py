"""What a history may cost, through `serve` and its real pool."""

from tests.standins.product import Serve


def history(*lines):
    return [{"role": "user", "parts": [{"text": line}]} for line in lines]


def test_a_costly_history_is_refused_and_a_lessons_worth_is_judged(tmp_path):
    costly = history(*(f"integrate x^2 sin({n}x) + x e^({n}x) dx" for n in range(2, 102)))
    lesson = history(*10 * ["solve 3x = 21", "x = 21/3 = 7"], "solve 2x + 3 = 11", "2x = 8")
    with Serve(tmp_path) as serve:
        refused = serve.say("x = 4", history=costly)
        assert "holds too much maths" in refused["data"]["reply"]
        went_on = serve.say("solve 2x = 8\nx = 8/2 = 4", thread_id=refused["thread_id"])
        assert went_on["verified_answer"] == serve.say("x = 4", history=lesson)["verified_answer"]
        assert went_on["verified_answer"]
        assert "a turn failed" not in serve.log
