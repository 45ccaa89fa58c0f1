"""Change values in YAML text. Only what differs is rewritten, so comments and layout stay."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from adapters.courses.importing import dumped

Fields = Mapping[str, Any]


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def spliced(text: str, old: Fields, new: Fields) -> str:
    """`old` is what the text says, as plain values. A key that both lack is left alone."""
    newline = "\r\n" if "\r\n" in text else "\n"
    text += "" if text.endswith("\n") else newline
    root = YAML(typ="base", pure=True).compose(text)
    parts, at = [], 0
    for start, end, put in sorted(_Text(text).mapping(root, old, new), key=lambda s: s[:2]):
        parts += [text[at:start], put.replace("\n", newline)]
        at = max(at, end)
    return "".join([*parts, text[at:]])


@dataclass(frozen=True, slots=True)
class _Text:
    text: str

    def mapping(self, node: MappingNode, old: Fields, new: Fields) -> Iterator[Splice]:
        pairs = {re.sub("[- ]", "_", key.value.lower()): (key, value) for key, value in node.value}
        for name, (key, value) in pairs.items():
            if name in new and new[name] != old.get(name):
                yield from self._value(node, key, value, old.get(name), new[name])
        are_kept = [name in new or name not in old for name in pairs]
        added = {
            name: new[name] for name in new if name not in pairs and new[name] != old.get(name)
        }
        if node.flow_style:
            spans = [(key.start_mark.index, self._end(key, v)) for key, v in pairs.values()]
            items = [f"{_json(name)}: {_json(value)}" for name, value in added.items()]
            yield from _in_brackets(node, spans, are_kept, items)
            return
        column = node.value[0][0].start_mark.column
        for (key, value), is_kept in zip(pairs.values(), are_kept, strict=True):
            if not is_kept:
                yield self._without(key, value)
        if added:
            at = self._below(*node.value[-1])
            yield Splice(at, at, indent(dumped(added), " " * column))

    def _value(
        self, parent: MappingNode, key: Node, node: Node, old: Any, new: Any
    ) -> Iterator[Splice]:
        if isinstance(node, SequenceNode) and _keeps_an_item(node, old, new):
            yield from self._list(node, old, new)
            return
        start = self._after_colon(key)
        if parent.flow_style:
            yield Splice(start, self._end(key, node), f" {_json(new)}")
            return
        head, _, rest = dumped({"k": new}).removeprefix("k:").partition("\n")
        rest, below = indent(rest, " " * key.start_mark.column), self._below(key, node)
        if _is_block(node):
            yield Splice(start, below, f"{head}\n{rest}")
        else:  # a comment at the end of its line stays there
            yield from (Splice(start, self._end(key, node), head), Splice(below, below, rest))

    def _list(self, node: SequenceNode, old: Any, new: Any) -> Iterator[Splice]:
        items, wanted = _items(node), {_name(each): each for each in new}
        for item, was in zip(items, old, strict=True):
            if isinstance(item, MappingNode) and wanted.get(_name(was), was) != was:
                yield from self.mapping(item, was, wanted[_name(was)])
        are_kept, had = [_name(was) in wanted for was in old], set(map(_name, old))
        added = [each for name, each in wanted.items() if name not in had]
        if node.flow_style:
            spans = [(item.start_mark.index, item.end_mark.index) for item in items]
            yield from _in_brackets(node, spans, are_kept, [*map(_json, added)])
            return
        dashes = [self.text.rindex("-", 0, item.start_mark.index) for item in items]
        column = dashes[0] - self._line_start(dashes[0])
        for item, dash, is_kept in zip(items, dashes, are_kept, strict=True):
            if not is_kept:
                yield Splice(self._line_start(dash), self._last_line_end(item), "")
        if added:
            at = self._last_line_end(items[-1])
            yield Splice(at, at, indent(dumped(added, offset=0), " " * column))

    def _without(self, key: Node, value: Node) -> Splice:
        """The key that follows a dash is only emptied."""
        start = self._line_start(key.start_mark.index)
        if self.text[start : key.start_mark.index].strip():
            return Splice(self._after_colon(key), self._below(key, value), "\n")
        return Splice(start, self._below(key, value), "")

    def _after_colon(self, key: Node) -> int:
        return self.text.index(":", key.end_mark.index) + 1

    def _end(self, key: Node, value: Node) -> int:
        is_absent = _is_blank(value) and not getattr(value, "style", None)
        return self._after_colon(key) if is_absent else int(value.end_mark.index)

    def _below(self, key: Node, value: Node) -> int:
        if _is_block(value):
            return self._last_line_end(value)
        return self.text.index("\n", self._end(key, value)) + 1

    def _last_line_end(self, node: Node) -> int:
        """A block's own end lies past the blank lines and comments that head what comes next."""
        if not _is_block(node):
            return self.text.index("\n", node.end_mark.index) + 1
        if isinstance(node, MappingNode):
            return self._below(*node.value[-1])
        if isinstance(node, SequenceNode):
            return self._last_line_end((_items(node) or node.value)[-1])
        start = node.start_mark.index
        return (
            self.text.index("\n", start + len(self.text[start : node.end_mark.index].rstrip())) + 1
        )

    def _line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1


def _in_brackets(
    node: Node, spans: Sequence[tuple[int, int]], are_kept: Sequence[bool], added: Sequence[str]
) -> Iterator[Splice]:
    """An item goes with the comma after it, or at the end with the one before, as JSON needs."""
    last = max((number for number, is_kept in enumerate(are_kept) if is_kept), default=-1)
    for number in range(last):
        if not are_kept[number]:
            yield Splice(spans[number][0], spans[number + 1][0], "")
    start = spans[last][1] if last >= 0 else node.start_mark.index + 1
    gap = " " if node.start_mark.line == node.end_mark.line else "\n    "
    put = "".join(f",{gap}{item}" for item in added)
    yield Splice(start, spans[-1][1] if spans else start, put if last >= 0 else put[1:])


def _keeps_an_item(node: SequenceNode, old: Any, new: Any) -> bool:
    """And those that it keeps stay first and in their order, which matters to hints."""
    if not (isinstance(old, list) and isinstance(new, list) and len(old) == len(_items(node))):
        return False
    names = [*map(_name, new)]
    kept = [*filter(set(names).__contains__, map(_name, old))]
    return bool(kept) and names[: len(kept)] == kept and len(set(names)) == len(names)


def _name(item: Any) -> str:
    return str(item["id"].casefold() if isinstance(item, dict) and "id" in item else item)


def _items(node: SequenceNode) -> list[Node]:
    return [item for item in node.value if not _is_blank(item)]


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value.strip()


def _is_block(node: Node) -> bool:
    if isinstance(node, ScalarNode):
        return node.style in ("|", ">")
    return not getattr(node, "flow_style", False)


def _json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)
