"""The views, in a module for each group of pages."""
