"""Playing the turns of bots and stand-ins, in child processes."""
