"""Slack: the students' front-end, and the TA desk."""
