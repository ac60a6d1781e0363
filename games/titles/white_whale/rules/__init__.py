"""White Whale's rules: the position, the events, legal moves, and what each seat may see."""
