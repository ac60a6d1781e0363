"""Backups: a whole site in one file, which can be restored to SQLite or to PostgreSQL.

They are ours because `dumpdata` takes no consistent snapshot, and its output fits only one release.
"""
