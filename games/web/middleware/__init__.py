"""Middleware for the pages. The API's requests do not pass through it."""
