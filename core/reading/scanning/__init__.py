"""Tells maths from the words around it. A line is cut into `pieces`, which gather into `runs`."""
