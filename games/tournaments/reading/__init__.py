"""Finding tournaments, and working out their results and standings. Nothing here writes."""
