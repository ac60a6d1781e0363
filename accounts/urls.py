"""Signing in and up."""

from allauth.account import views as allauth
from django.urls import include, path
from django.views.generic import RedirectView

from accounts.models import Purpose
from accounts.sign_in import code_views, link_views, password_views
from accounts.sign_in.password_views import not_for_guests
from games.common.routes import RequestPool, in_pool, open_to_strangers

_signing_in = [
    path("login/", password_views.SignInView.as_view(), name="account_login"),
    path(
        "login/code/",
        code_views.ask_for_code,
        {"purpose": Purpose.SIGN_IN, "template": "account/request_login_code.html"},
        name="account_request_login_code",
    ),
    path(
        "login/code/confirm/",
        code_views.type_code,
        {"purposes": (Purpose.SIGN_IN,)},
        name="account_confirm_login_code",
    ),
    path("logout/", password_views.SignOutView.as_view(), name="account_logout"),
    path("guest/", password_views.switch_to_guest, name="switch-to-guest"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path(
        "confirm-email/",
        code_views.type_code,
        {"purposes": (Purpose.SIGN_UP, Purpose.NEW_ADDRESS)},
        name="account_email_verification_sent",
    ),
    path(
        "password/reset/",
        code_views.ask_for_code,
        {"purpose": Purpose.RESET, "template": "account/password_reset.html"},
        name="account_reset_password",
    ),
    path(
        "password/reset/confirm/",
        code_views.type_code,
        {"purposes": (Purpose.RESET,)},
        name="account_confirm_password_reset_code",
    ),
    path(
        "password/reset/complete/",
        code_views.choose_password,
        name="account_complete_password_reset",
    ),
    path(
        "password/reset/done/",
        RedirectView.as_view(pattern_name="lobby"),
        name="account_password_reset_completed",
    ),
]
_pages = [
    *open_to_strangers(_signing_in),
    # Closed on a members' site, since its form tells whether a name is taken.
    path("signup/", code_views.sign_up, name="account_signup"),
    path("reauthenticate/", not_for_guests(allauth.reauthenticate), name="account_reauthenticate"),
    # Version 0.1 had these two pages.
    *(
        path(f"reauthenticate/{page}", RedirectView.as_view(pattern_name="account_reauthenticate"))
        for page in ("code/", "code/confirm/")
    ),
    path("email/", not_for_guests(code_views.change_address), name="account_email"),
    path(
        "password/change/", not_for_guests(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", not_for_guests(allauth.password_set), name="account_set_password"),
]
_sign_in_link = path(
    "sign-in/<slug:key>/", open_to_strangers(link_views.sign_in_by_link), name="sign-in-link"
)
urlpatterns = [
    path("api/v1/", include("accounts.rest")),
    *in_pool(RequestPool.ACCOUNTS, [_sign_in_link, path("accounts/", include(_pages))]),
]
