"""A teacher in chat has no `course check`, so the preview of an upload does its job."""

from adapters.courses.merging import merged_upload
from core.ports import TooHeavy
from core.staff.changes import BLANK
from tests.bot.desk.conftest import read_files_in_this_process

SHEET = b"Question,Answer\nSolve 2x + 3 = 11,x = 5\nSolve 3x = 21,x = 7\n"


def test_a_wrong_answer_is_pointed_out_and_still_added():
    found = merged_upload(BLANK, "key.csv", SHEET, {})
    assert [entry.id for entry in found.added] == ["Q1", "Q2"]
    assert found.preview("en").splitlines()[3:] == [
        "Check Q1: The text works out to x = 4, but the answer is x = 5. "
        "Correct the answer or the text."
    ]


def test_a_sheet_that_is_too_heavy_to_look_over_is_still_added(monkeypatch):
    def too_heavy(*_):
        raise TooHeavy

    read_files_in_this_process(monkeypatch)
    monkeypatch.setattr("adapters.courses.merging.warnings", too_heavy)
    found = merged_upload(BLANK, "key.csv", SHEET, {})
    assert len(found.added) == 2 and "could not look for slips" in found.preview("en")
