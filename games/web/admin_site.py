"""The admin, which organisers can enter as well as staff."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from unfold.sites import UnfoldAdminSite

from games.moderation import reports
from games.moderation.models import Report
from games.web.error_pages import error_page


class OrganiserAdminSite(UnfoldAdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        return bool(getattr(request.user, "can_organise", False))

    def get_app_list(self, request: Any, app_label: str | None = None) -> list[Any]:
        """List the admin's pages, with the number of reports that wait for these staff."""
        apps = super().get_app_list(request, app_label)
        for page in (page for app in apps for page in app["models"] if page["model"] is Report):
            visible = reports.visible_to(request.user)
            if waiting := visible.filter(status=Report.Status.WAITING).count():
                page["name"] = f"{page['name']} ({waiting:,} waiting)"
        return apps

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Redirect to the site's own sign-in page, which limits the guessing of passwords."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            return error_page(request, "The admin is for staff and organisers.", 403)
        return redirect_to_login(request.GET.get("next", reverse("admin:index")))
