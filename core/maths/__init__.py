"""Maths as students type it: normalise, parse, evaluate, compare, show."""
