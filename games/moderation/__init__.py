"""Suspending players, blocking them, and reporting their talk."""
