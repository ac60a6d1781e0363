"""White Whale's bots."""
