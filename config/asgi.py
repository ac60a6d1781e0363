"""The ASGI entry point."""

import gc
import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need Django to be set up.
from config.gateway import Gateway  # noqa: E402
from config.handlers import Handlers  # noqa: E402

application = Gateway(Handlers())

# Before the first request needs them; and then the collector need never look through them again.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
