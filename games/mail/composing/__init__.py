"""Composing mail: its words, and their plain-text and HTML forms."""
