"""A job for a pool worker, kept apart so that running it imports nothing else."""

import os
import sys


def is_loaded(name):
    return name in sys.modules


def spin_until_lowered():
    usual = os.nice(0)
    while os.nice(0) == usual:
        sum(range(10_000))
    return os.nice(0)
