"""Model-labelled cases, one to a line, in a file for each subject.

A row with a `known_gap` is expected to fail. The manual's figures count those marked `acceptance`.
"""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).parent


def rows(pattern):
    files = sorted(FOLDER.glob(pattern))
    assert files, f"no cases match {pattern}"
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def each_case(pattern):
    def marks(gap):
        return [pytest.mark.xfail(reason=gap, strict=True)] if gap else []

    cases = [pytest.param(r, id=r["id"], marks=marks(r.get("known_gap"))) for r in rows(pattern)]
    return pytest.mark.parametrize("case", cases)
