"""Tabletop Simulator saves. Nothing here needs a database."""
