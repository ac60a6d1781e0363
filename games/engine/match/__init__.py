"""A match of any title, in memory: its state, its events, its clocks and its record."""
