"""Free Willy's bots."""
