"""Players' ratings, from the results of rated matches."""
