"""Remembering the answer to a request, so that a repeat of it gets that answer and does nothing.

It is an app, and not part of `games.common`, because it has a model.
"""
