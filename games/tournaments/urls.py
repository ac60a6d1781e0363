"""The routes of the API for tournaments and ratings."""

from django.urls import include, path

from games.common.api.openapi import describe_answers
from games.common.routes import RequestPool, in_pool
from games.tournaments import rest

describe_answers(rest.ANSWERS)
urlpatterns = [in_pool(RequestPool.TOURNAMENTS, path("api/v1/", include(rest)))]
