"""A mark for each line, the trace from the givens to the answer, and what the gate is told."""
