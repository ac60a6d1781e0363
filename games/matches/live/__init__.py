"""Waking long polls, streams and workers when something changes."""
