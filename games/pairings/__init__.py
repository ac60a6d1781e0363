"""Pairing a table in Tabletop Simulator with a seat, in the shape of the device flow (RFC 8628)."""
