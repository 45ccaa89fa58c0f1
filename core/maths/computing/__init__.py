"""Numbers, units and functions: what a tree is worth."""
