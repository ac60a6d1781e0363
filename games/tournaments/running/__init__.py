"""What organisers and entrants do to a tournament, from entering to signing off."""
