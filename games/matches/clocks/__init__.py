"""Deadlines, reminders and holidays."""
