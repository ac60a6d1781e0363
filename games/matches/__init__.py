"""The event store, the one write path, bot turns and the REST API."""
