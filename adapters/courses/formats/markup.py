"""A question's HTML as the tutor's plain text, with its powers, indices and LaTeX."""

import binascii
import html
import re
import warnings
from base64 import b64decode
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from bs4 import Tag
from markdownify import MarkdownConverter

from adapters.courses.formats.rows import BadRow, QuizQuestion
from adapters.courses.tables import tidy

FindFile = Callable[[str], bytes | None]  # by the `src` of a picture

_DIGITS = "0123456789+-−–"
_RAISED, _LOWERED = (str.maketrans(_DIGITS, to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋"))
_IS_HTML = r"(?i)</[a-z]\w*>|<[bh]r */?>|<img\s"
_STYLES = ("b", "strong", "i", "em", "code", "kbd", "samp", "blockquote", "hr")


def as_text(markup: str, question: QuizQuestion, find: FindFile = lambda src: None) -> str:
    """Pictures go to the `question`. Text with no tag in it is left alone, as a<b and c>d is."""
    if re.search(_IS_HTML, markup):
        try:
            with warnings.catch_warnings(action="ignore"):  # that it resembles XML
                markup = _Converter(question, find).convert(markup)
        except RecursionError as error:
            raise BadRow("Its HTML nests too deeply.", "Clear its formatting.") from error
    else:
        markup = re.sub(r"&#?\w+;", lambda found: html.unescape(found[0]), markup)
    text = re.sub(r"\\\(\s*([^\n]{1,2000}?)\s*\\\)", r"$\1$", tidy(markup))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def as_line(markup: str, find: FindFile = lambda src: None) -> str:
    """An option or a hint."""
    text = " ".join(as_text(markup, own := QuizQuestion(), find).split())
    if own.pictures or own.remarks:
        raise BadRow("An option or a hint is a picture.", "Put the pictures in the question.")
    return text


def from_base64(text: str) -> bytes:
    try:
        return b64decode(text)
    except (binascii.Error, ValueError) as error:
        raise BadRow("Its picture is damaged.", "Export it again.") from error


class _Converter(MarkdownConverter):
    def __init__(self, question: QuizQuestion, find: FindFile) -> None:
        super().__init__(
            escape_asterisks=False,
            escape_underscores=False,
            bullets="•",
            table_infer_header=True,
            wrap=True,  # a line break in the source is only a space
            wrap_width=10**6,
            strip=[*_STYLES],
        )
        self._question = question
        self._find = find

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: Any) -> str:
        return f"\n{text}\n"

    def convert_a(self, el: Tag, text: str, parent_tags: Any) -> str:
        address = str(el.get("href", ""))
        return f"{text} ({address})" if _is_link(address) and address not in text else text

    def convert_sup(self, el: Tag, text: str, parent_tags: Any) -> str:
        if text.strip() in ("st", "nd", "rd", "th", "°"):
            return text
        return "°" if text.strip() in ("o", "∘") else _shifted(text, _RAISED, "^")

    def convert_sub(self, el: Tag, text: str, parent_tags: Any) -> str:
        return f"_{text}" if text.isalpha() else _shifted(text, _LOWERED, "_")

    def convert_span(self, el: Tag, text: str, parent_tags: Any) -> str:
        """Pasted documents raise digits with a style, and Canvas repeats an equation unseen."""
        if shift := re.search(r"vertical-align: *(super|sub)", str(el.get("style", ""))):
            convert = self.convert_sub if shift[1] == "sub" else self.convert_sup
            return convert(el, text, parent_tags)
        return "" if _is_unseen(el) else text

    def convert_math(self, el: Tag, text: str, parent_tags: Any) -> str:
        if latex := el.find("annotation", encoding=re.compile("(?i)tex")):
            return f"${latex.get_text().strip()}$"
        if any(map(_is_unseen, el.parents)):
            return ""
        raise BadRow("It has an equation in MathML.", "Write the equation in LaTeX.")

    def convert_img(self, el: Tag, text: str, parent_tags: Any) -> str:
        src = str(el.get("src", "")).strip()
        if latex := el.get("data-equation-content"):
            return f"${str(latex).strip()}$"
        if equation := re.search(r"/equation_images/([^?]+)", src):
            return f"${unquote(unquote(equation[1])).strip()}$"
        if _is_link(src):
            return f"\n{self._question.link(src)}\n"
        is_inline = src.startswith("data:")
        picture = from_base64(unquote(src.partition(",")[2])) if is_inline else self._find(src)
        if picture is None:
            fix = "Import a Moodle XML file or a whole QTI zip, which hold their pictures."
            raise BadRow(f"Its picture {unquote(src)[-60:]!r} is not in the file.", fix)
        self._question.pictures.append(picture)
        return " "

    def convert_video(self, el: Tag, text: str, parent_tags: Any) -> str:
        cause = f"It holds <{el.name}>, which the tutor cannot show."
        raise BadRow(cause, "Replace that with a picture or a link.")

    convert_audio = convert_iframe = convert_object = convert_embed = convert_svg = convert_video


def _shifted(text: str, digits: dict[int, int], sign: str) -> str:
    if not (bare := text.strip()):
        return text
    return text.replace(bare, f"{sign}({bare})" if bare.strip(_DIGITS) else bare.translate(digits))


def _is_unseen(el: Tag) -> bool:
    return "hidden-readable" in el.get_attribute_list("class")


def _is_link(address: str) -> bool:
    return bool(re.match("(?i)https?://", address))
