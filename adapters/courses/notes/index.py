"""One course's pieces in SQLite's full-text index, which stems English and ranks by BM25."""

import json
import sqlite3
import threading
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing

from adapters.courses.notes.cutting import Cutting
from adapters.courses.notes.terms import WORD, NotesQuery, queries, terms_of
from core.catalogue import say
from core.passage import Passage

BEST_FEW = 3
MAY_LACK_ONE_IN = 5  # telling words, so a short question must be there whole
MAX_WORDS = 15  # telling ones; more are a story, which no one passage is about

_TABLES = """
CREATE TABLE pieces (id INTEGER PRIMARY KEY, file, page, heading, text);
CREATE VIRTUAL TABLE terms USING fts5(opens, under, text, content='', tokenize='porter unicode61');
"""
# The + keeps SQLite from searching afresh for each row.
_RANKED = """
SELECT file, page, heading, text FROM pieces JOIN (
    SELECT rowid AS id, bm25(terms, 10, 0.5, 1) AS score FROM terms
    WHERE terms MATCH ? AND +rowid IN (SELECT value FROM json_each(?))
    ORDER BY score, id LIMIT ?
) USING (id) ORDER BY score, id
"""


def indexed(pieces: Sequence[Cutting]) -> bytes:
    """A job for the pool. `Index` opens what it gives."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_TABLES)
        for row, (file, page, headings, is_opening, text) in enumerate(pieces):
            heading = headings[-1] if headings else ""
            opens = terms_of(heading, is_heading=True) if is_opening else ""
            database.execute(
                "INSERT INTO pieces VALUES (?, ?, ?, ?, ?)",
                (row, file, page, heading, text),
            )
            database.execute(
                "INSERT INTO terms (rowid, opens, under, text) VALUES (?, ?, ?, ?)",
                (row, opens, terms_of("\n".join(headings)), terms_of(text)),
            )
        database.execute("INSERT INTO terms (terms) VALUES ('optimize')")
        database.commit()
        database.execute("VACUUM")
        return database.serialize()


class NotesIndex:
    def __init__(self, data: bytes) -> None:
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        self._database.deserialize(data)
        self._lock = threading.Lock()

    def search(self, question: str, language: str) -> list[Passage]:
        """`language` is that of the citations."""
        with self._lock:
            for query in queries(question):
                if rows := self._fullest(query):
                    slots = (_any_of(query.phrases), json.dumps(rows), BEST_FEW)
                    return [
                        Passage(text, _source(file, page, heading, language))
                        for file, page, heading, text in self._database.execute(_RANKED, slots)
                    ]
        return []

    def _fullest(self, query: NotesQuery) -> list[int]:
        """The pieces that have most of the telling words, if that is enough of them."""
        whole = sum(need.weight for need in query.needs)
        if whole > MAX_WORDS * WORD:
            return []
        held: Counter[int] = Counter()
        for need in query.needs:
            having = "SELECT json_group_array(rowid) FROM terms WHERE terms MATCH ?"
            [rows] = self._database.execute(having, [_any_of(need.terms)]).fetchone()
            held.update(json.loads(rows) * need.weight)
        enough = whole - WORD * (whole // WORD // MAY_LACK_ONE_IN)
        most = max([enough, *held.values()])
        return [row for row, weight in held.items() if weight == most]


def _any_of(phrases: Iterable[str]) -> str:
    """Terms are only letters, so none can end its quotes."""
    return " OR ".join(f'"{phrase}"'.replace('*"', '"*') for phrase in phrases)


def _source(file: str, page: int, heading: str, language: str) -> str:
    if page:
        return say(language, "citation.page", file=file, page=page)
    return say(language, "citation.heading", file=file, heading=heading) if heading else file
