"""The REST routes of blocks and reports."""

from django.urls import path

from games.moderation import rest

urlpatterns = [
    path("api/v1/me/blocks/", rest.BlocksView.as_view()),
    path("api/v1/me/blocks/<str:name>/", rest.BlockView.as_view()),
    path("api/v1/matches/<str:id>/talk/<int:message>/report/", rest.ReportView.as_view()),
]
