"""A strict Slack on loopback."""
