"""Sending mail: the order, the servers and providers, and what to do when one refuses."""
