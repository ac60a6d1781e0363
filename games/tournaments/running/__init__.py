"""Every change to a tournament, from entering it to signing it off."""
