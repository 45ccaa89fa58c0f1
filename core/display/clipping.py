"""Short forms of text, for titles and labels."""


def clip(text: str, limit: int) -> str:
    """One line of at most `limit`, counted as platforms may count: an emoji is two."""
    line = " ".join(text.split())
    if length(line) <= limit:
        return line
    return line.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip() + "…"


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
