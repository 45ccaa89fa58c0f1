"""A reply's JSON schema, in the one dialect that every provider's structured output takes."""

from typing import Any

from core.transcript import Schema

_KEPT = ("type", "title", "description", "enum")


def portable(schema: Schema) -> dict[str, Any]:
    """References are written out, and objects are closed with every field required.

    Bounds, patterns, formats and defaults are left out, so the caller must validate the reply.
    Raises `ValueError` for a schema that some provider could not follow.
    """
    plain = _plain(schema, schema.get("$defs", {}), ())
    if plain.get("type") != "object":
        raise ValueError("A reply's schema must describe one object.")
    return plain


def _plain(node: Schema, definitions: Schema, within: tuple[str, ...]) -> dict[str, Any]:
    if "$ref" in node:  # OpenAI and Gemini allow nothing beside one, not even a description
        name = node["$ref"].removeprefix("#/$defs/")
        if name in within:
            raise ValueError(f"A reply's schema cannot be recursive, and {name} is.")
        beside = {key: value for key, value in node.items() if key != "$ref"}
        return _plain({**definitions[name], **beside}, definitions, (*within, name))

    def inner(schema: Schema) -> dict[str, Any]:
        return _plain(schema, definitions, within)

    plain = {key: node[key] for key in _KEPT if key in node}
    match node:
        case {"anyOf": choices} | {"oneOf": choices}:
            return plain | {"anyOf": [*map(inner, choices)]}
        case {"type": "object", "properties": fields} if not node.get("additionalProperties"):
            properties = {name: inner(field) for name, field in fields.items()}
            closed = {"required": [*fields], "additionalProperties": False}
            return plain | {"properties": properties} | closed
        case {"type": "array", "items": items}:
            return plain | {"items": inner(items)}
        case {"const": value}:
            return plain | {"enum": [value]}
        case {"type": "string" | "integer" | "number" | "boolean" | "null"}:
            return plain
        case _:
            raise ValueError(f"A reply's schema needs named fields of known types, unlike {node}.")
