"""The organiser's pages in the admin."""
