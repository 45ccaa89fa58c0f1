"""The text of a PDF's pages."""

import logging
from pathlib import Path

from adapters.courses.faults import refusal

MAX_PAGES = 2000


def page_texts(file: Path, start: int, count: int) -> tuple[list[str], int]:
    """Those of `count` pages, and how many pages the file has. Call it only in the pool."""
    import pypdf  # here, so that only a worker holds it in memory

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it reports each flaw that it mends
    with file.open("rb") as stream:
        try:
            pages = pypdf.PdfReader(stream).pages
            if len(pages) > MAX_PAGES:
                cause = f"The PDF has {len(pages):,} pages, and the limit is {MAX_PAGES:,}."
                raise refusal(file, None, cause, "Keep only the chapters that you teach.")
            return [page.extract_text() for page in pages[start : start + count]], len(pages)
        except pypdf.errors.FileNotDecryptedError as error:
            fix = "Save a copy with no password."
            raise refusal(file, None, "The PDF is encrypted with a password.", fix) from error
