"""Free Willy in words: reading moves, and describing moves, events and rules."""
