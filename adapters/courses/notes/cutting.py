"""Notes cut into short pieces, by page, heading and paragraph."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt

from adapters.courses.notes.terms import HAN

MAX_BYTES = 800  # of UTF-8, which say about as much in either language
MAX_HEADING = 60  # characters
FULL_LINE = 0.75  # of the longest: such a line was probably broken by the margin

_PROSE = rf"[*_> ]*(?:[{HAN}]|[A-Z][a-z]+\b(?! *=)|A [a-z\d]\w*)"
_FULL_STOP = r"[.!?。！？][\"'”’)）」]?$"


class Cutting(NamedTuple):
    file: str
    page: int  # 0 where there are no pages
    headings: tuple[str, ...]  # the outermost first
    is_opening: bool  # the first under its heading, which is where a term is usually defined
    text: str


class _Section(NamedTuple):
    headings: tuple[str, ...]
    blocks: list[str]


def cut_markdown(file: str, text: str) -> list[Cutting]:
    text = re.sub(r"(?s)\A---\n\w+:.*?\n---\n|<!--.*?-->", "", _tidy(text))  # no reader sees these
    lines, tokens = text.split("\n"), MarkdownIt().parse(text)
    sections = [_Section((), [])]
    titles: dict[str, str] = {}  # by tag, from h1 down
    for place, token in enumerate(tokens):
        if token.level or not token.map or token.type == "hr":
            continue
        if token.type == "heading_open":
            title = "".join(part.content for part in tokens[place + 1].children or ())
            titles = {tag: above for tag, above in titles.items() if tag < token.tag}
            titles[token.tag] = " ".join(title.split())[: 2 * MAX_HEADING]
            sections.append(_Section(tuple(titles.values()), []))
        else:
            sections[-1].blocks.append("\n".join(lines[slice(*token.map)]).strip())
    return list(_pieces(file, 0, sections))


def cut_plain(file: str, text: str, page: int = 0) -> list[Cutting]:
    """A heading can only be guessed here, so it also stays in the text."""
    sections = [_Section((), [])]
    for are_headings, blocks in groupby(_paragraphs(_tidy(text)), _looks_like_a_heading):
        if are_headings:
            lines = list(blocks)
            sections.append(_Section(tuple(lines[-2:]), [f"{line}\n" for line in lines]))
        else:
            sections[-1].blocks.extend(blocks)
    return list(_pieces(file, page, sections))


def _paragraphs(text: str) -> Iterator[str]:
    """With the lines that a margin broke joined again."""
    lines = [line.strip() for line in text.split("\n")]
    lengths = [len(line.encode()) for line in lines]
    full = max(FULL_LINE * min(max(lengths), 120), MAX_HEADING * FULL_LINE)
    held: list[str] = []
    for line, length, following in zip(lines, lengths, [*lines[1:], ""], strict=True):
        runs_on = bool(re.match("[a-z]{2}", following))
        if not (following and (runs_on or (length >= full and not re.search(_FULL_STOP, line)))):
            if paragraph := "".join([*held, line]):
                yield paragraph
            held = []
        elif runs_on and re.search("[a-z]-$", line):
            held.append(line[:-1])
        elif line:
            held.append(line if re.match(f"[{HAN}，、；]", line[-1]) else f"{line} ")


def _looks_like_a_heading(block: str) -> bool:
    title = rf"(?:[\d.]+ *)?(?:[A-Z][A-Za-z]|[{HAN}])[^=<>+^，。]*(?<![.,;:!：；！])"
    return len(block.encode()) <= MAX_HEADING and bool(re.fullmatch(title, block))


def _pieces(file: str, page: int, sections: Iterable[_Section]) -> Iterator[Cutting]:
    for headings, blocks in sections:
        texts = (text for thought in _thoughts(blocks) for text in _shortened(thought))
        for number, text in enumerate(filter(None, texts)):
            yield Cutting(file, page, headings, number == 0, text)


def _thoughts(blocks: Sequence[str]) -> Iterator[str]:
    """Each paragraph of prose, with what leads up to it and the formulas and lists after it."""
    held: list[str] = []
    for block in blocks:
        if held and re.match(_PROSE, block) and not held[-1].endswith((":", "：", "\n")):
            yield "\n".join(map(str.rstrip, held))
            held = []
        held.append(block)
    yield "\n".join(map(str.rstrip, held))


def _shortened(text: str) -> Iterator[str]:
    """Cut at the end of a sentence if there is one, or else of a line or a word."""
    start = 0
    while start < len(text):
        part = text[start : start + MAX_BYTES].encode()[:MAX_BYTES].decode(errors="ignore")
        if start + len(part) < len(text):
            ends = (re.match(f"(?s).+{end}", part) for end in (r"(?:[.!?]\s|[。！？])", "\n", " "))
            part = next((match[0] for match in ends if match), part)
        start += len(part)
        yield part.strip()


def _tidy(text: str) -> str:
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", text).replace("\xa0", " ")
    return re.sub("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ud800-\udfff]", "", text)
