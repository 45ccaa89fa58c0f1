"""Judging a set-up: read statements, trace them to the givens, hold them against a reference."""
