"""The expert bot. Its modules need NumPy, so the title imports them only when it is asked."""
