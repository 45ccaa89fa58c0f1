"""Putting the gate's decision into words: code writes the verdict, the model the teaching."""
