"""What the larger templates show, as typed contexts. Nothing here changes a match."""
