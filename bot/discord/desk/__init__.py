"""The staff's desk, drawn in Discord."""
