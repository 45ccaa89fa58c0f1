"""One file for each kind of answer: how it is marked, and how a line leads to it."""
