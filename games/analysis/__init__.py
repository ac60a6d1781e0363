"""What the expert does for people: the analysis of a finished match, and hints."""
