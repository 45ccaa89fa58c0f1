"""The commands. Each imports what it needs as it runs, so that `--help` is instant.

The work behind them is in `records`, for what Redis holds, and `questions`, for the maths.
"""
