"""Exporting a scene as pictures, Tabletop Simulator saves and mods, and printed kits."""
