"""Pairing entrants into tables. A draw depends only on the field, earlier rounds and a seed."""
