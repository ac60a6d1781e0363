"""Variants that players have named and saved."""
