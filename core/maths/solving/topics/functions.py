"""Functions: their values, compositions, inverses, domains and vertices."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from core.maths.evaluate import free_symbols
from core.maths.parsing.names import TRIGONOMETRIC
from core.maths.show import show
from core.maths.solve import solve
from core.maths.solving.slots import SLOTS, Function, require
from core.maths.solving.task import Kind, Task
from core.maths.solving.topics.setting_up import fill, named, quadratic, set_up, worked
from core.maths.tree import (
    ALL_REALS,
    ZERO,
    Call,
    Group,
    Node,
    Number,
    Operation,
    PlusMinus,
    Relation,
    Sign,
    Symbol,
    equated,
    every,
    substituted,
    walk,
)

MAX_APPLICATIONS = 4
_BRACKETS = r"(?:[^()]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))+"


def apply(definitions: Sequence[Function], application: str) -> Task:
    """Such as f(3), f(g(x)), (f∘g)(2), (f + g)(x), f/g, f'(2) and f⁻¹(7)."""
    known = {function.name: function for function in definitions}
    require(len(known) == len(definitions))
    text = _spelt_out(application, known)
    results: list[str] = []
    name = rf"(?<![A-Za-z])([{''.join(known)}])('|\^[{{(]?-1[}})]?)?"
    call = re.compile(rf"{name}\(({_BRACKETS})\)")
    while found := next(
        (m for at in reversed(range(len(text))) if (m := call.match(text, at))), None
    ):
        require(len(results) < MAX_APPLICATIONS)
        function = _marked(known[found[1]], found[2])
        argument = SLOTS["first"].read(found[3])
        value = substituted(function.body, {function.letter: argument})
        results.append(f"{found[1]}{found[2] or ''}({show(worked(argument))}) = {show(value)}")
        text = f"{text[: found.start()]}({show(value)}){text[found.end() :]}"
    subject = SLOTS["first"].read(text)
    require(results and not free_symbols(subject) & known.keys())
    kind = Kind.SIMPLIFY if free_symbols(subject) else Kind.COMPUTE
    task = set_up(kind, subject, results if len(results) > 1 else ())
    return replace(task, answer=worked(subject))


def _spelt_out(text: str, known: Mapping[str, Function]) -> str:
    """With each function applied to its own argument."""
    name = f"[{''.join(known)}]"
    text = re.sub(r"\{(\(.*\))\}", r"\1", text)
    text = re.sub(r"\\frac\{(.)\}\{(.)\}", r"\1/\2", text)
    text = re.sub(rf"(?<=[\d)])({name})(?=\()", r"*\1", text)
    pair = rf"\(?({name}) ?([-+*/·×∘°o]) ?({name})\)?(?:\(({_BRACKETS})\))?"
    if not (found := re.fullmatch(pair, text)):
        return text
    outer, operator, inner, argument = found.groups()
    argument = argument or known[inner].letter
    if operator in "∘°o":
        return f"{outer}({inner}({argument}))"
    return f"{outer}({argument}) {operator} {inner}({argument})"


def _marked(function: Function, mark: str | None) -> Function:
    if mark == "'":
        derivative = Call("diff", (function.body, Symbol(function.letter)))
        return replace(function, body=solve(Task(Kind.DIFFERENTIATE, derivative)))
    if mark:
        return replace(function, body=every(Relation, solve(inverse(None, function)))[0].terms[1])
    return function


def inverse(_sign: str | None, function: Function) -> Task:
    x = function.letter
    require(free_symbols(function.body) == {x} and x != "y")
    swapped = equated(Symbol(x), substituted(function.body, {x: Symbol("y")}))
    task = set_up(Kind.SOLVE, swapped, unknown="y")
    answer = solve(task)
    # A function that is not one to one has no inverse, and a root's has a narrower domain.
    require(not every(PlusMinus, answer) and not _is_narrow(function.body))
    body = every(Relation, answer)[0].terms[1]
    tidy = body if every(Call, body) else worked(body)
    by_name = equated(Symbol(f"{function.name.replace('y', 'f')}⁻¹({x})"), tidy)
    return replace(task, answer=equated(Symbol("y"), tidy), also=(tidy, by_name), needs_work=True)


def _is_narrow(body: Node) -> bool:
    return any(call.function in {"sqrt", "abs", *TRIGONOMETRIC} for call in every(Call, body))


def domain(function: Function) -> Task:
    require(free_symbols(function.body) == {function.letter})
    conditions = tuple(dict.fromkeys(_conditions(function.body)))
    if not conditions:
        task = set_up(Kind.SOLVE, equated(function.body, function.body))
        return replace(task, answer=ALL_REALS)
    return set_up(Kind.SOLVE, Group("list", conditions) if len(conditions) > 1 else conditions[0])


def _conditions(body: Node) -> Iterator[Node]:
    for part in filter(free_symbols, walk(body)):
        sign: Sign
        match part:
            case Operation("/", _, inner):
                sign = "≠"
            case Call("sqrt", (inner,)):
                sign = "≥"
            case Call("root", (inner, Number(index))) if index % 2 == 0:
                sign = "≥"
            case Call("ln" | "log", (inner, *base)) if not any(map(free_symbols, base)):
                sign = ">"
            case Call(name):
                require(name in ("sin", "cos", "exp", "abs", "cbrt", "atan"))
                continue
            case Operation("^", base_, power) if free_symbols(base_):
                require(isinstance(power, Number) and power.value.denominator == 1)
                continue
            case _:
                continue
        if free_symbols(inner):
            yield Relation((inner, ZERO), (sign,))


def vertex(function: Function) -> Task:
    abc = quadratic(function.body, function.letter)
    across = fill("-b/(2*a)", **abc)
    up = substituted(function.body, {function.letter: worked(across)})
    task = set_up(Kind.COMPUTE, Group("vector", (across, up)), named(**abc, x=across, y=up))
    return replace(task, answer=Group("vector", (worked(across), worked(up))))
