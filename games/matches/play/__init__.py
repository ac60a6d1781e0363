"""What people do to a match: sit down, move, plan, talk and referee."""
