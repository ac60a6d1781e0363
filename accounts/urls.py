"""Signing in and up."""

from django.urls import include, path

from accounts import views

urlpatterns = [
    path("sign-in/<slug:key>/", views.sign_in_by_link, name="sign-in-link"),
    path("accounts/", include("allauth.account.urls")),
]
