"""Finding matches, and showing one as a single viewer may see it. Nothing here writes."""
