import gc
import os
import ssl
import subprocess
import sys

import pytest
import structlog
from hypothesis import HealthCheck, settings

from adapters.pool import share_with_workers
from tests.standins import forking

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000)  # by default, it walks every loaded module again and again
    # Left to itself, it takes a second to colour each traceback.
    plain = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    structlog.configure(processors=[structlog.processors.add_log_level, plain])
    # A worker imports the program that started it, which may be pytest, and then its job.
    share_with_workers(["pytest", "core.courses.check"])


def pytest_collection_finish():
    gc.freeze()
    if product := sys.modules.get("tests.standins.product"):  # only if a test runs a command
        share_with_workers(forking.LOADED)
        product.launch = forking.Forked


@pytest.fixture
def cold_start(monkeypatch):
    """Commands start from nothing, as they do for a user."""
    monkeypatch.setattr("tests.standins.product.launch", subprocess.Popen)


@pytest.fixture(scope="session", autouse=True)
def no_trusted_certificates():
    """Stand-ins speak plain HTTP, and each new client would take 0.1 s to read the certificates."""
    with pytest.MonkeyPatch.context() as patch:
        for loader in ("load_verify_locations", "set_default_verify_paths"):
            patch.setattr(ssl.SSLContext, loader, lambda *_, **__: None)
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every program is installed, so a skip would hide a broken set-up."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"skipped in CI: {report.longrepr}"
    return report
