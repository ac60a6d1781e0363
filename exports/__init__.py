"""From a scene to pictures, Tabletop Simulator saves and mods, and printed kits."""
