"""The settings of `spyhop dev`. With them, the service answers only its own machine."""

import warnings
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config import settings as _usual
from config.settings import *  # noqa: F403

if urlsplit(_usual.SPYHOP_URL).hostname not in (None, "localhost", "127.0.0.1"):
    raise ImproperlyConfigured(
        "The development settings are for this machine only. Unset SPYHOP_URL, or use "
        "`spyhop serve`."
    )

DEBUG = True
MIDDLEWARE = ["config.development.middleware.refuse_other_machines", *_usual.MIDDLEWARE]

# With no cache, so that a changed template shows at once, in mail too.
_engine: dict[str, Any] = _usual.TEMPLATES[0]
_loaders = ["django.template.loaders.app_directories.Loader"]
TEMPLATES = [_engine | {"APP_DIRS": False, "OPTIONS": _engine["OPTIONS"] | {"loaders": _loaders}}]

# Python's own format, since ours leaves an error's message out of its traceback.
LOGGING = _usual.LOGGING | {
    "formatters": {"ours": {"format": "%(levelname)s %(name)s: %(message)s"}}
}

# Celery's warning is for production.
warnings.filterwarnings("ignore", "Using settings.DEBUG")
