"""The routes of the API for analyses."""

from django.urls import include, path

from games.analysis import rest
from games.common.api.openapi import describe_answers

describe_answers(rest.ANSWERS)
urlpatterns = [path("api/v1/", include(rest))]
