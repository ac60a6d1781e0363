"""Invitations to the site: sending them, accepting them, and who else counts as invited."""
