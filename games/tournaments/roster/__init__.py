"""Reading a list of entrants as people really have it. It needs no database."""
