"""What the tutor calls: models, Redis, the process pool and course files."""
