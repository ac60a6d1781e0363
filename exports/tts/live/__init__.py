"""What the service tells a table in Tabletop Simulator that follows a match."""
