"""Building a board space by space: what can be added, what is wrong, and its picture."""
