"""The marking policy, one kind of answer to a file."""
