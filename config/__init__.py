"""Settings, URLs, the server, Celery and the `spyhop` command."""
