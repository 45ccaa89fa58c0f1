import re

from hypothesis import given
from hypothesis import strategies as st

from adapters.models.replay import replay
from core.transcript import Origin, Prompt, Request, Results, Step, ToolCall, ToolResult

HERE = Origin("compatible", "chat.completions", "http://localhost", "local")


def turn_with(ids):
    calls = tuple(ToolCall(call_id, "calculate", "{}") for call_id in ids)
    results = tuple(ToolResult(call_id, "calculate", "{}") for call_id in ids)
    return (Prompt("Help?"), Step("", calls), Results(results), Step("Done."))


def ids_sent(*history):
    parts = list(replay(Request("", history, (Prompt("And?"),)), HERE))
    called = [call.id for part in parts if isinstance(part, Step) for call in part.calls]
    answered = [r.call_id for part in parts if isinstance(part, Results) for r in part.results]
    assert called == answered
    return called


@given(st.lists(st.sets(st.sampled_from(["0", "call:1", "呼叫", "x" * 99]), min_size=1)))
def test_foreign_ids_become_plain_unique_and_stable(turns):
    history = [turn_with(ids) for ids in turns]
    sent = ids_sent(*history)
    assert len(set(sent)) == sum(map(len, turns))
    assert all(re.fullmatch("[A-Za-z0-9_-]{1,40}", call_id) for call_id in sent)
    assert ids_sent(*history, turn_with(["0"]))[:-1] == sent


def test_trimming_leaves_the_ids_of_later_turns_alone():
    assert ids_sent(turn_with("a"), turn_with("b"))[1:] == ids_sent(turn_with("b"))
