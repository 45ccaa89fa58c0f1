import json
import subprocess
import sys

PROGRAM = """
import logging, structlog
from bot.logs import configure_logs

configure_logs()
try:
    raise ValueError("what the student wrote")
except ValueError:
    structlog.get_logger().exception("ours", thread="a\\nb")
    logging.getLogger("library").exception("theirs")
"""


def test_an_error_is_one_line_without_its_text():
    log = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True).stderr
    lines = [json.loads(line) for line in log.splitlines()]
    assert [(line["event"], line["error"], line["at"]) for line in lines] == [
        ("ours", "ValueError", "<string>:7"),
        ("theirs", "ValueError", "<string>:7"),
    ]
    assert "student" not in log
