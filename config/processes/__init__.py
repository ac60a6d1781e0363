"""The service's processes: their roles, their supervisor, and Celery's broker and pool."""
