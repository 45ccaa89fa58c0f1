"""Which column of an answer key holds what."""

import re
import unicodedata
from collections.abc import Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

# For each meaning, the headings that may have it, the likeliest first.
HEADINGS = {
    "text": "text questiontext problemtext question problem prompt exercise "
    "題目 題幹 題目內容 問題 試題",
    "answer": "answer correctanswer finalanswer ans key answerkey result solution correctoption "
    "答案 正確答案 標準答案 參考答案 解答",
    "id": "id problemid questionid # no num number questionno questionnumber problemno "
    "problemnumber qno q# q item question problem 題號 編號 代號 序號",
    "unit": "unit 單位",
    "givens": "given data 已知 已知條件 條件",
    "solution": "solution formula equation 公式 解法 算式",
    "hints": "hint clue 提示",
    "options": "option choice 選項",
    "form": "form 形式",
    "tolerance": "tolerance 誤差 容許誤差",
    "topic": "topic 主題 單元",
    "vary": "vary 變換數字 換數字",
    "image": "image imagelink imageurl picture 圖片 附圖",
}

SEVERAL = ("hints", "options")  # may each have a column of their own

_LABELS = "12345678abcdefgh一二三四五六七八"
_LABEL = rf"^(?:option|choice|answer|hint|選項|答案|提示|)([{_LABELS}])$"

Columns = dict[str, list[int]]


def read_header(cells: Sequence[str]) -> Columns | None:
    """The columns of each meaning, or None if this row is not the header."""
    names = [_heading(cell) for cell in cells]
    columns: Columns = {}
    for meaning, headings in HEADINGS.items():
        taken = {n for found in columns.values() for n in found}
        for heading in headings.split():
            if found := [n for n, name in enumerate(names) if name == heading and n not in taken]:
                columns[meaning] = found
                break
        if meaning in ("text", "answer") and meaning not in columns:
            return None
    if "options" not in columns and (found := _unnamed_options(cells, names, columns)):
        columns["options"] = found
    return columns


def _unnamed_options(cells: Sequence[str], names: Sequence[str], columns: Columns) -> list[int]:
    """A, B, C, D; or Answer 1, Answer 2… beside a column that says which is correct."""
    if names[columns["answer"][0]] in ("correctanswer", "correctoption", "正確答案"):
        numbered = [n for n, x in enumerate(names) if re.fullmatch("(?:answer|答案)[a-h1-8]", x)]
        if len(numbered) > 1:
            return numbered
    letters = {n: cell.strip("() ") for n, cell in enumerate(cells[:100])}
    lettered = [n for n, letter in letters.items() if re.fullmatch("[A-H]", letter)]
    return lettered if "".join(sorted(letters[n] for n in lettered)).startswith("ABCD") else []


def in_order(header: Sequence[str], found: Sequence[int], cells: Sequence[str]) -> list[str]:
    """The cells of those columns. Option 3 is third, wherever it stands and whatever is missing."""
    own = [cells[n] if n < len(cells) else "" for n in found]
    labels = [re.search(_LABEL, _bare(header[n].strip("()"))) for n in found]
    places = [_LABELS.index(label[1]) % 8 for label in labels if label]
    if len(found) < 2 or len(set(places)) < len(found):
        return own
    by_place = dict(zip(places, own, strict=True))
    return [by_place.get(place, "") for place in range(max(places) + 1)]


def unit_in_heading(cell: str) -> str:
    """The m/s of "Answer (m/s)"."""
    found = re.search(r"[(\[](?:in )?([^\s()\[\]]{1,6})[)\]]", unicodedata.normalize("NFKC", cell))
    return found[1] if found and found[1] != "s" else ""


def _heading(cell: str) -> str:
    """Without case, spaces, a remark in brackets, a plural, a number ("Hint 2") or a typo."""
    text = _bare(cell)
    text = re.sub(r"(?<=hint)\d+$|(?<=提示)[\d一二三四五]+$|(?<=\w{3})s$", "", text)
    text = re.sub(r"(?:(?<=option)|(?<=choice)|(?<=選項))[a-h1-8一二三四五]$", "", text)
    known = " ".join(HEADINGS.values()).split()
    is_long_word = len(text) > 5 and text.isascii() and text.isalpha()
    nearest = process.extractOne(text, known, scorer=OSA.distance, score_cutoff=int(is_long_word))
    return nearest[0] if nearest else text


def _bare(cell: str) -> str:
    """Kahoot's headings end in a remark: "Answer 1 - max 75 characters"."""
    text = unicodedata.normalize("NFKC", cell[:80]).lower()
    return re.sub(r"(?s)(?:[(\[]|max \d+ char|choose at least).*|[^\w#]|_", "", text)
