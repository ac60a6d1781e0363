"""The pages' addresses."""

from django.urls import path

from games.web import views

urlpatterns = [path("", views.lobby, name="lobby")]
