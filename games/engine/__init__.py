"""What a title is, and everything about a match that needs no database."""
