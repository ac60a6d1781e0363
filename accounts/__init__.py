"""Players, their verified addresses, their API tokens, and signing in."""
