"""The desk: the organiser's pages in the admin."""
