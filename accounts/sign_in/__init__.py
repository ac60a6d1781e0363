"""Signing up and in: with a password, a mailed code or a link, or as a guest."""
