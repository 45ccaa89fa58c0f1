"""Checking a course, finding its problems in a message, and the formula sheet."""
