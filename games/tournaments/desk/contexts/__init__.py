"""What each page of the desk shows, as typed contexts: a module for each page."""
