"""The ASGI entry point."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These need Django to be set up.
from config.gateway import Gateway  # noqa: E402
from config.handlers import Handlers  # noqa: E402

application = Gateway(Handlers())
