"""Text becomes a tree, by way of the one grammar."""
