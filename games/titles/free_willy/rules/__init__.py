"""Free Willy's rules: the board, the position, the events and a turn."""
