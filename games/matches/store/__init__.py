"""The event store, and the one write path to it. Start with `write_path.py`."""
