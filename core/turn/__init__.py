"""The steps of a turn that `core.tutor` runs, other than judging and speaking."""
