"""The routes of the API for webhooks."""

from django.urls import include, path

from games.common.api.openapi import describe_answers
from games.notices.webhooks import rest
from games.notices.webhooks.json_body import WebhookEvent

describe_answers([WebhookEvent])
urlpatterns = [path("api/v1/me/webhooks/", include(rest))]
