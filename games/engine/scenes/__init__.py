"""Descriptions of the board and its pieces, for pages, pictures and exports to draw."""
