"""From a scene to pictures and Tabletop Simulator saves."""
