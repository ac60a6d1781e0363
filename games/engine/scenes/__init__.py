"""Describing what is on the table, for pages, pictures and exports to draw."""
