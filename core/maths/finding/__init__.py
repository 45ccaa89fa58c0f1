"""Tells the maths in a message from the words around it."""
