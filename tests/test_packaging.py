"""The wheel holds all that the product needs, and asks for what it imports."""

import ast
import re
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app

ROOT = Path(__file__).parents[1]
PACKAGES = ("adapters", "bot", "core", "tutorgate")
FILES = [
    file
    for package in PACKAGES
    for file in (ROOT / package).rglob("*")
    if file.is_file() and not re.search(r"(^|/)(__pycache__|\.)", file.relative_to(ROOT).as_posix())
]
NEVER_IMPORTED = {"tzdata"}  # zoneinfo reads it where the system has no time zones


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    pytest.importorskip("hatchling", reason="install the dev extra")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def test_every_file_is_in_the_wheel(unpacked):
    assert any(file.suffix == ".lua" for file in FILES)
    assert [file for file in FILES if not (unpacked / file.relative_to(ROOT)).exists()] == []


def test_a_lesson_runs_from_the_wheel_outside_the_checkout(unpacked, tmp_path):
    program = (
        "import adapters, bot.cli, core, tutorgate, sys; "
        "print(*(p.__file__ for p in (adapters, bot, core, tutorgate)), file=sys.stderr); "
        "bot.cli.app()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, "chat"],
        cwd=tmp_path,
        env={"PYTHONPATH": str(unpacked), "PYTHONUTF8": "1"},
        input="solve 2x + 3 = 11\n2x = 8\nx = 4\n",
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr.split() == [str(unpacked / name / "__init__.py") for name in PACKAGES]
    assert "✓" in done.stdout


def test_the_command_gives_the_wheels_version(unpacked):
    [metadata] = unpacked.glob("*.dist-info")
    version = CliRunner().invoke(app, ["--version"]).output.split()[1]
    assert metadata.name == f"tutorgate-{version}.dist-info"


def test_the_dependencies_are_what_the_source_imports():
    modules = set()
    for file in (file for file in FILES if file.suffix == ".py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                modules |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module.split(".")[0])
    providers = packages_distributions()
    imported = {
        module: set(map(plain, providers[module]))
        for module in modules - sys.stdlib_module_names - set(PACKAGES)
    }
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(plain, project["dependencies"]))
    assert [module for module, names in imported.items() if not names & declared] == []
    assert declared.difference(*imported.values()) == NEVER_IMPORTED


def plain(requirement):
    return re.sub("[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()
