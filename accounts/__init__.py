"""Players, their verified addresses and their API tokens."""
