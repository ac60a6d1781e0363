"""Tabletop Simulator saves. "Table" here is that game's own. Nothing here needs a database."""
