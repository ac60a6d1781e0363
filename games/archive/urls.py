"""The routes of the API for records and players."""

from django.urls import path

from games.archive import rest
from games.common.routes import RequestPool, in_pool

urlpatterns = [
    path("api/v1/records/", in_pool(RequestPool.DOWNLOADS, rest.RecordsView.as_view())),
    path("api/v1/players/<str:name>/", rest.PlayerView.as_view()),
    path("api/v1/players/<str:name>/results/", rest.ResultsView.as_view()),
]
