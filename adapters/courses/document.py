"""YAML into dataclasses. A field is a key, so a new key of a course is one new field."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, Field, dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

from rapidfuzz import fuzz, process
from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError

from adapters.courses.faults import Effect, Fault, Item, refusal
from adapters.courses.files import read_bytes
from core.catalogue import languages
from core.course import Course, Entry, Law, Place

MAX_VALUES = 500_000  # an alias counts each time it is used

_QUOTE = "Put text in 'single quotes' if it holds a colon, #, bracket or backslash"
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_ITEMS = {Entry: ("problem", "id"), Law: ("formula", "formula")}  # and the key that names each
_LANGUAGE_NAMES = {"english": "en", "chinese": "zh", "中文": "zh", "繁體中文": "zh"}


class _Unusable(Exception):
    """A value whose fault has been noted."""


@dataclass
class Document:
    """One file being read: the faults found so far, and the line of each value."""

    file: Path
    faults: list[Fault] = field(default_factory=list)
    lines: dict[Place, int] = field(default_factory=dict)
    items: dict[Place, Item] = field(default_factory=dict)

    def course(self, id: str) -> Course:
        """All that is usable. Faulty values are left out, so that the rest can be checked."""
        root = _compose(self.file)
        if not isinstance(root, MappingNode):
            raise refusal(self.file, 1, "This is not a course.", "Begin with name: and problems:.")
        self.lines[()] = root.start_mark.line + 1
        course: Course = self._record(Course, root, (), id=id, name=id)
        return course

    def note(self, place: Place, cause: str, fix: str, *, is_slip: bool = False) -> _Unusable:
        item = self.items.get(place[:2])
        effect = Effect.WARNING if is_slip else Effect.LEFT_OUT if item else Effect.FATAL
        while place not in self.lines:
            place = place[:-1]
        self.faults.append(Fault(self.file, self.lines[place], cause, fix, effect, item))
        return _Unusable()

    def _value(self, kind: Any, node: Node, place: Place) -> Any:
        if get_origin(kind) is tuple:
            return self._list(get_args(kind)[0], node, place)
        if get_origin(kind) is Mapping:
            return self._mapping(get_args(kind)[1], node, place)
        if kind is str:
            return self._text(node, place)
        if kind is int:
            return self._count(node, place)
        if kind is bool:
            return self._switch(node, place)
        return self._record(kind, node, place)

    def _text(self, node: Node, place: Place) -> str:
        if not isinstance(node, ScalarNode):
            raise self.note(place, f"{_name(place)} should be text.", f"{_QUOTE}.")
        # JSON writes an emoji as two escapes, which the YAML reader leaves apart.
        joined = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return str(joined).strip()

    def _count(self, node: Node, place: Place) -> int:
        if not re.fullmatch(r"\d{1,9}", text := self._text(node, place)):
            raise self.note(place, f"{_name(place)} is {text!r}.", "Write a whole number.")
        return int(text)

    def _switch(self, node: Node, place: Place) -> bool:
        if (text := self._text(node, place)).lower() not in _SWITCHES:
            raise self.note(place, f"{_name(place)} is {text!r}.", "Write true or false.")
        return _SWITCHES[text.lower()]

    def _language(self, node: Node, place: Place) -> str:
        text = self._text(node, place)
        wanted = re.split("[-_]", _LANGUAGE_NAMES.get(text.lower(), text.lower()))[0]
        for code in languages():
            if code.split("-")[0] == wanted:
                return code
        fix = f"Write {' or '.join(languages())}."
        raise self.note(place, f"The tutor does not speak {text!r}.", fix)

    def _names(self, node: Node, place: Place) -> dict[str, str]:
        """A name for every language: the first one given stands in for those that are not."""
        if isinstance(node, MappingNode) and node.value:
            given = {self._language(key, place): self._text(v, place) for key, v in node.value}
            return dict.fromkeys(languages(), next(iter(given.values()))) | given
        return dict.fromkeys(languages(), self._text(node, place))

    def _list(self, kind: Any, node: Node, place: Place) -> tuple[Any, ...]:
        items: list[Any] = []
        for item in node.value if isinstance(node, SequenceNode) else [node]:
            if _is_blank(item):
                continue
            self._mark((*place, len(items)), item)
            if kind in _ITEMS:
                self.items[(*place, len(items))] = _item(item, *_ITEMS[kind])
            try:
                items.append(self._value(kind, item, (*place, len(items))))
            except _Unusable:
                continue
        return tuple(items)

    def _mapping(self, kind: Any, node: Node, place: Place) -> dict[str, Any]:
        pairs = self._pairs(node, place)
        return {key: self._value(kind, value, (*place, key)) for key, value in pairs.items()}

    def _pairs(
        self, node: Node, place: Place, spell: Callable[[str], str] = str
    ) -> dict[str, Node]:
        if not isinstance(node, MappingNode):
            fix = "Write each as name: value, with a space after the colon."
            raise self.note(place, f"{_name(place)} should hold names with values.", fix)
        pairs: dict[str, Node] = {}
        merged: dict[str, Node] = {}
        for key_node, value in node.value:
            key = spell(self._text(key_node, place))
            self._mark((*place, key), key_node)
            if key == "<<":
                merged |= self._pairs(value, place, spell)
            elif key in pairs:
                fix = "Remove one, or begin a new item with a dash."
                self.note((*place, key), f"{key!r} is given twice.", fix)
            else:
                pairs[key] = value
        return merged | pairs

    def _record(self, kind: type, node: Node, place: Place, **values: Any) -> Any:
        keys = _keys(kind)
        pairs = self._pairs(node, place, lambda key: re.sub("[- ]", "_", key.lower()))
        reported = set()
        for key, value in pairs.items():
            if key not in keys:
                reported.add(self._unknown(key, keys, (*place, key)))
            elif not _is_blank(value):
                try:
                    values[key] = self._field(kind, key, value, (*place, key))
                except _Unusable:
                    reported.add(key)
        missing = [f.name for f in fields(kind) if _is_required(f) and f.name not in values]
        for key in missing:
            if key not in reported:
                self.note((*place, key), f"{_name(place)} has no {key}.", f"Add it after '{key}:'.")
        if missing:
            raise _Unusable
        return kind(**values)

    def _field(self, kind: type, key: str, node: Node, place: Place) -> Any:
        if (kind, key) == (Course, "language"):
            return self._language(node, place)
        if (kind, key) == (Law, "names"):
            return self._names(node, place)
        return self._value(_keys(kind)[key], node, place)

    def _unknown(self, key: str, keys: Iterable[str], place: Place) -> str | None:
        """Note the key, and return the one that was probably meant."""
        nearest = process.extractOne(key, list(keys), scorer=fuzz.ratio, score_cutoff=60)
        fix = f"Did you mean {nearest[0]!r}?" if nearest else f"Use one of: {', '.join(keys)}."
        self.note(place, f"{key!r} is not a key here.", fix)
        return nearest[0] if nearest else None

    def _mark(self, place: Place, node: Node) -> None:
        self.lines[place] = node.start_mark.line + 1
        if len(self.lines) > MAX_VALUES:
            raise refusal(self.file, None, f"There are over {MAX_VALUES:,} values.", "Split it.")


def holds_keys(file: Path) -> bool:
    """As even a faulty course does. Raises `CourseError` if it is not YAML."""
    return isinstance(_compose(file), MappingNode)


def _compose(file: Path) -> Node | None:
    data = read_bytes(file)
    try:
        # The optional C reader refuses `[Which law?]` and crashes on deep nesting.
        root: Node | None = YAML(typ="base", pure=True).compose(data)
    except MarkedYAMLError as error:
        # An unclosed quote or key is noticed long after the line where it began.
        began = error.context_mark and "scanning" in error.context
        line = (error.context_mark if began else error.problem_mark).line + 1
        fix = f"Line it up with ordinary spaces, not tabs or no-break spaces. {_QUOTE}."
        raise refusal(file, line, f"This is not YAML: {error.problem}.", fix) from error
    except ReaderError as error:
        if error.encoding == "unicode":
            line = data.decode(errors="replace").count("\n", 0, error.position) + 1
            raise refusal(file, line, "There is a control character.", "Retype it.") from error
        line = data.count(b"\n", 0, error.position) + 1
        raise refusal(file, line, "This is not UTF-8 text.", "Save the file as UTF-8.") from error
    except RecursionError as error:
        raise refusal(file, None, "Brackets nest too deeply.", f"{_QUOTE}.") from error
    return root


def _item(node: Node, noun: str, named_by: str) -> Item:
    """A lost dash runs two problems together, so one item may have several ids."""
    pairs = node.value if isinstance(node, MappingNode) else []
    written = [
        (key.value.lower(), value.value.strip())
        for key, value in pairs
        if isinstance(key, ScalarNode) and isinstance(value, ScalarNode) and not _is_blank(value)
    ]
    names = " and ".join(repr(text[:80]) for key, text in written if key == named_by)
    marks = frozenset(text.casefold() for key, text in written if key in (named_by, "text"))
    return Item(f"{noun} {names}" if names else f"a {noun}", marks)


@cache
def _keys(kind: type) -> Mapping[str, Any]:
    # A course's id comes from its file's name.
    return {
        key: hint for key, hint in get_type_hints(kind).items() if (kind, key) != (Course, "id")
    }


def _is_required(key: Field[Any]) -> bool:
    return key.default is MISSING and key.default_factory is MISSING


def _is_blank(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.value.strip()


def _name(place: Place) -> str:
    *before, last = place
    return f"This item of {before[-1]!r}" if isinstance(last, int) else repr(last)
