"""The ASGI entry point."""

import gc
import os

from django.core.signals import request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, reset_queries
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()
# A connection is checked when a request ends, so it need not be checked before the next.
for _receiver in (reset_queries, close_old_connections):
    request_started.disconnect(_receiver)

# This needs Django to be set up.
from config.server.gateway import Gateway  # noqa: E402

application = Gateway(_django)

# Load the routes before the first request, and spare the garbage collector all that is loaded.
get_resolver().url_patterns  # noqa: B018
gc.freeze()
# A crowd's polls make and drop tens of thousands of objects at every move. At the default of 700,
# each move would set off a full collection, which stops the process for 40 ms or more.
gc.set_threshold(10_000)
