"""Mail's pages and webhooks."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from games.mail import unsubscribing

urlpatterns: list[URLPattern | URLResolver] = [
    path("unsubscribe/<str:key>/", unsubscribing.page, name="unsubscribe")
]
# With no secret Anymail only warns, and anyone could post.
if settings.ANYMAIL.get("WEBHOOK_SECRET"):
    urlpatterns.append(path("anymail/", include("games.mail.inbound.webhooks")))
