"""Settings, URLs, the server, Celery and the `spyhop` command."""

__version__ = "0.2.0"
