"""Backups: a whole site in one file, which either kind of database can take back."""
