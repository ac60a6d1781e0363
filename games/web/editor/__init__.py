"""The editor in which a player makes a variant: its form, and the board that is being built."""
