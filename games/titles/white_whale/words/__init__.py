"""White Whale in words: reading moves, and describing moves, events and rules."""
