"""The REST API for tournaments and ratings."""
