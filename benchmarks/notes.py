"""Time to load 500 pages of notes, and to search them: python -m benchmarks.notes"""

import asyncio
import random
import statistics
import tempfile
import textwrap
import time
from itertools import accumulate
from pathlib import Path

from adapters.courses.library import Library
from adapters.courses.notes.shelf import Shelf
from adapters.pool import ProcessPool
from core.messages import MAX_MESSAGE_LENGTH
from tests.standins.pdf import write_pdf

PAGES = 500
RUNS = 100


class Language:
    """Made-up words that are as unevenly common as real ones: the nth is used 1/n as often."""

    def __init__(self, name: str, chance: random.Random) -> None:
        self.name, self.chance, self.is_chinese = name, chance, name == "Chinese"
        letters = [chr(0x6C00 + n) for n in range(1500)] if self.is_chinese else "aeioubdgklmnprt"
        self.words = [
            "".join(chance.choices(letters, k=2 if self.is_chinese else 6)) for _ in range(8000)
        ]
        self.weights = list(accumulate(1 / n for n in range(1, len(self.words) + 1)))

    def joined(self, words: list[str]) -> str:
        return ("" if self.is_chinese else " ").join(words)

    def some(self, count: int) -> str:
        return self.joined(self.chance.choices(self.words, cum_weights=self.weights, k=count))

    def page(self, title: str) -> list[str]:
        stop, width = ("。", 40) if self.is_chinese else (". ", 90)
        paragraphs = (
            "".join(self.some(15).capitalize() + stop for _ in range(6)) for _ in range(5)
        )
        return [title, *(line for text in paragraphs for line in textwrap.wrap(text, width))]

    def asking(self, term: str) -> str:
        return f"請問什麼是{term}？" if self.is_chinese else f"whats the {term} again?"


async def measure(language: Language, folder: Path) -> None:
    chance = language.chance
    titles = [language.joined(chance.sample(language.words, 2)).capitalize() for _ in range(PAGES)]
    pages = [language.page(title) for title in titles]
    write_pdf(folder / "book.pdf", pages)
    (folder / "big.yaml").write_text("notes: book.pdf", "utf-8")
    library = Library.open(folder / "big.yaml")
    shelf = Shelf(library)

    start, stall = time.perf_counter(), 0.0
    loading = asyncio.create_task(shelf.load())
    while not loading.done():
        before = time.perf_counter()
        await asyncio.sleep(0.005)
        stall = max(stall, time.perf_counter() - before - 0.005)
    await loading
    size = sum(len(line) for page in pages for line in page)
    print(
        f"{language.name}: {PAGES} pages, {size:,} characters, loaded in "
        f"{time.perf_counter() - start:.1f} s; the loop was {stall * 1000:.0f} ms late at worst"
    )

    right = 0
    for page in chance.sample(range(PAGES), RUNS):
        found = await shelf.find(library.default, language.asking(titles[page]))
        right += bool(found) and found[0].text.startswith(titles[page])
    print(f"  {right} of {RUNS} titles found first")

    questions = {
        "a title": [language.asking(title) for title in titles[:RUNS]],
        "the commonest word": [language.asking(language.words[0])] * RUNS,
        "ten words": [language.asking(language.some(10)) for _ in range(RUNS)],
        "the longest message": [language.some(2000)[:MAX_MESSAGE_LENGTH]] * RUNS,
    }
    for name, texts in questions.items():
        times = []
        for text in texts:
            start = time.perf_counter()
            await shelf.find(library.default, text)
            times.append((time.perf_counter() - start) * 1000)
        middle, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"  {name:22} median {middle:5.1f} ms   95th percentile {slow:5.1f} ms")


async def main() -> None:
    async with ProcessPool(1):  # a tutor has started its fork server before it reads any notes
        for name in ("English", "Chinese"):
            with tempfile.TemporaryDirectory() as folder:
                await measure(Language(name, random.Random(1)), Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
