"""Remembering the answer to a request, so that a repeat of it gets that answer and does nothing."""
