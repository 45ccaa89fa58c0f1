"""The two tools, and the one door through which they are run."""
