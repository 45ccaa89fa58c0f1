"""Follows a student's work: the `page` is read as `chains`, which add to the `worksheet`."""
