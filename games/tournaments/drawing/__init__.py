"""Who sits with whom. No Django: a draw follows from the entrants, the past and a seed."""
