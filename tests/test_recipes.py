"""The manual's "Adding things", followed in a copy of `core`, where `recipe_lessons` then runs."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
RECIPES = (ROOT / "docs/architecture.md").read_text("utf-8").partition("## Adding things")[2]


def add(file, addition):
    """Each table's lines go under its heading if the file has that, and otherwise at the end."""
    text = file.read_text("utf-8")
    for table in addition.split("\n\n"):
        heading = re.match(r"\[[\w-]+\]\n", table)
        if heading and heading[0] in text:
            text = text.replace(heading[0], f"{table}\n")
        else:
            text += f"\n{table}\n"
    file.write_text(text, "utf-8")


def follow_the_recipes(copy):
    shutil.copytree(ROOT / "core", copy / "core")
    shutil.copytree(copy / "core/words/en", copy / "core/words/es")
    (copy / "core/words/es/language.toml").write_text("")
    for path, addition in re.findall(r"```toml\n# (\S+)\n(.*?)```", RECIPES, re.DOTALL):
        for file in copy.glob(path):
            add(file, addition)

    [roman] = re.findall(r"```python\n([^`]*class Roman[^`]*)```", RECIPES)
    (copy / "core/goals/roman.py").write_text(roman)
    kinds = copy / "core/goals/kinds.py"
    listed = kinds.read_text().replace("    Words,\n", "    Roman,\n    Words,\n")
    kinds.write_text(f"from core.goals.roman import Roman\n{listed}")


def test_what_the_manual_adds_works_in_a_lesson(tmp_path):
    follow_the_recipes(tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "tests.recipe_lessons"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": f"{tmp_path}:{ROOT}"},  # the copy is found first
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
