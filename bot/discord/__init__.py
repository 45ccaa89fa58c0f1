"""The tutor on Discord."""
