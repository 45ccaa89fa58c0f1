"""Follows a student's work from line to line."""
