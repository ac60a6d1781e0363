"""The entry points (settings, URLs, ASGI, Celery, `spyhop`), and what runs the apps."""

__version__ = "0.2.0"
