"""Free Willy's pictures, and its kit for Tabletop Simulator and for printing."""
