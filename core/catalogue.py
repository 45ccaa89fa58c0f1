"""The tutor's own sentences. Each language is one folder of TOML files under `words/`.

A key is `section.name`. Its value is a sentence with named slots, or a list of ways to say it.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from core.maths.parsing.names import SPELT_SYMBOLS

DEFAULT_LANGUAGE = "en"

# Maths that is spelt in letters: sin, \times, dy, and pairs with no vowel, such as kg and mg.
_NOT_A_WORD = (
    rf"(?i)\\[a-z]+|(?<![a-z'])(?:{'|'.join(SPELT_SYMBOLS)}|dy|[b-df-hj-np-tv-xz]{{2}})(?![a-z])"
)


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(f.name for f in (files("core") / "words").iterdir() if f.is_dir()))


@cache
def catalogue(language: str) -> Mapping[str, tuple[str, ...]]:
    return {
        f"{section}.{name}": (wording,) if isinstance(wording, str) else tuple(wording)
        for file in (files("core") / "words" / language).iterdir()
        for section, entries in tomllib.loads(file.read_text("utf-8")).items()
        for name, wording in entries.items()
    }


def say(language: str, key: str, /, *, variant: int = 0, **slots: object) -> str:
    """The sentence for `key`. A rising `variant` goes round its wordings."""
    wordings = catalogue(language)[key]
    return wordings[variant % len(wordings)].format(**slots)


def language_of(text: str, current: str) -> str:
    """The language that `text` is written in. Maths and stray words change nothing."""
    words = re.sub(_NOT_A_WORD, "x", text)
    found = [code for code in languages() if re.search(catalogue(code)["language.sign"][0], words)]
    # Students mix English terms into other languages, and rarely the reverse.
    return max(found, key=lambda code: code != DEFAULT_LANGUAGE, default=current)
