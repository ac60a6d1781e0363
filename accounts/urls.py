"""The account pages."""

from django.urls import path

from accounts import views

urlpatterns = [path("sign-in/<slug:key>/", views.sign_in_by_link, name="sign-in-link")]
