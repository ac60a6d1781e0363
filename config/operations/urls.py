"""The routes for health checks and metrics."""

from django.urls import path, re_path

from config.operations import health, metrics
from games.common.routes import open_to_strangers

urlpatterns = open_to_strangers(
    [
        re_path(r"^healthz/?$", health.check),
        re_path(r"^readyz/?$", health.ready),
        path("metrics", metrics.page),
    ]
)
