"""The manifest, the service worker, and the routes that the pages' scripts call."""

from django.urls import path

from games.common.routes import open_to_strangers
from games.notices.push import installing, views

urlpatterns = [
    path("manifest.webmanifest", open_to_strangers(installing.manifest), name="manifest"),
    path("service-worker.js", open_to_strangers(installing.service_worker), name="service-worker"),
    path("waiting/", views.waiting, name="waiting"),
    path("push/subscribe/", views.subscribe, name="push-subscribe"),
    path("push/unsubscribe/", views.unsubscribe, name="push-unsubscribe"),
    path("push/visit/", views.visit, name="push-visit"),
]
