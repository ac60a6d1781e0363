"""A tournament's slow work, done by a worker in short steps."""
