"""A job for a pool worker, kept apart so that running it imports nothing else."""

import os
import signal
import sys
import time


def is_loaded(name):
    return name in sys.modules


def spin_until_lowered():
    usual = os.nice(0)
    while os.nice(0) == usual:
        sum(range(10_000))
    return os.nice(0)


def be_killed(tally, times):
    """Counts its runs in a file, and is killed in the first few."""
    with tally.open("a") as runs:
        runs.write(".")
    if len(tally.read_text()) <= times:
        os.kill(os.getpid(), signal.SIGKILL)
    return "done"


def spin_for_ever(tally):
    be_killed(tally, times=0)
    while True:
        pass


def spin(seconds):
    """Of processor time."""
    ends = time.process_time() + seconds
    while time.process_time() < ends:
        pass
