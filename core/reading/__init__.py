"""What a student said, as a `Reading`. Prose ends here: nothing that decides looks at it."""
