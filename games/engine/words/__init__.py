"""English that all titles share, and reading the words that people type."""
