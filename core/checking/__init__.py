"""Text checked by itself, outside any lesson: an answer against its reference, or some steps."""
