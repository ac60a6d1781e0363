"""The titles, the engine that runs them, and the matches that people play."""
