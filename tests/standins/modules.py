"""A job for a pool worker, kept apart so that running it imports nothing else."""

import sys


def is_loaded(name):
    return name in sys.modules
