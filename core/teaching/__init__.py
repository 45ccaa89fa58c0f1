"""What the tutor can teach from, with or without a model."""
