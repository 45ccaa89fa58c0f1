"""Roots, ranges and rewritten forms."""
