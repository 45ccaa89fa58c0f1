"""How an average or a spread is found by hand."""

from collections.abc import Iterator, Sequence

from core.maths.literals import size
from core.maths.solving.topics.setting_up import joined, number
from core.maths.tree import TWO, Call, Node, Operation
from core.teaching.examples.step import WorkedLine, step, value, with_result, working_out

SPREADS = ("variance", "pvariance", "stdev", "pstdev")


def summarising(subject: Node) -> Iterator[WorkedLine]:
    match subject:
        case Call("mean", data):
            yield step("mean", mean := _mean(data))
            yield from working_out(mean)
        case Call("median", data):
            in_order = sorted(data, key=lambda each: size(each) or 0)
            yield step("in-order", Call("median", tuple(in_order)))
            middle = in_order[(len(data) - 1) // 2 : len(data) // 2 + 1]
            yield step("middle", _mean(middle) if middle[1:] else middle[0])
        case Call(name, data) if name in SPREADS:
            mean = value(size(_mean(data)) or 0)
            yield WorkedLine(with_result(_mean(data), mean), "find-mean")
            squares = joined("+", (Operation("^", Operation("-", x, mean), TWO) for x in data))
            yield WorkedLine(
                with_result(squares, total := value(size(squares) or 0)), "find-squares"
            )
            is_sample = not name.startswith("p")
            variance = Operation("/", total, number(len(data) - is_sample))
            result = value(size(variance) or 0)
            yield WorkedLine(
                with_result(variance, result), "sample-variance" if is_sample else "variance"
            )
            if name.endswith("stdev"):
                yield step("square-root", Call("sqrt", (result,)))


def _mean(data: Sequence[Node]) -> Node:
    return Operation("/", joined("+", data), number(len(data)))
