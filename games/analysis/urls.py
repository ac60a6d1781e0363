"""The routes of the API for analyses."""

from django.urls import include, path

from games.analysis import rest

urlpatterns = [path("api/v1/", include(rest))]
