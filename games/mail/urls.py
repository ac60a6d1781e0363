"""Mail's pages and webhooks."""

from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path

from games.common.routes import open_to_strangers, with_body_limit
from games.mail import unsubscribing

urlpatterns: list[URLPattern | URLResolver] = [
    path("api/v1/", include("games.mail.rest")),
    path("unsubscribe/<str:key>/", open_to_strangers(unsubscribing.page), name="unsubscribe"),
]
# With no secret Anymail only warns, and anyone could post.
if settings.ANYMAIL.get("WEBHOOK_SECRET"):
    _webhooks = open_to_strangers(path("anymail/", include("games.mail.inbound.webhooks")))
    urlpatterns.append(with_body_limit(settings.DATA_UPLOAD_MAX_MEMORY_SIZE, _webhooks))
