"""The whole turns that a player is offered by number. Fixed rules make them from one view."""
