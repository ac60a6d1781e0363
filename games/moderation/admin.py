"""Suspensions and the queue of reports in the admin. Both are for staff, and not for organisers."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import Truncator

from accounts.models import Suspension
from games.common.read_only_admin import ReadOnlyAdmin
from games.engine.refusals import Refusal
from games.moderation import reports, suspensions
from games.moderation.forms import SuspensionForm
from games.moderation.models import Report


class _StaffAdmin(ReadOnlyAdmin):
    """Django's list, with a page of our own for each row."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_staff

    def history_view(self, request: HttpRequest, *args: Any, **more: Any) -> HttpResponse:
        raise Http404

    def row(self, request: HttpRequest, object_id: str) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (found := self.get_object(request, object_id)) is None:
            raise Http404
        return found

    def page(self, request: HttpRequest, name: str, title: str, **context: Any) -> HttpResponse:
        frame = {**self.admin_site.each_context(request), "title": title}
        return render(request, f"moderation/{name}.html", frame | context)


@admin.register(Suspension)
class SuspensionAdmin(_StaffAdmin):
    list_display = ("player", "in_force", "until", "why")
    list_select_related = ("player",)
    search_fields = ("player__username",)
    ordering = ("-id",)

    @admin.display(boolean=True)
    def in_force(self, suspension: Suspension) -> bool:
        return suspension.is_in_force

    def until(self, suspension: Suspension) -> object:
        return suspension.end or "No end"

    @admin.display(description="Reason")
    def why(self, suspension: Suspension) -> str:
        return Truncator(suspension.reason).chars(80)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def add_view(self, request: Any, *args: Any, **more: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        initial = {"player": request.GET.get("player", "")}
        form = SuspensionForm(request.user, request.POST or None, initial=initial)
        if not form.is_valid():
            return self.page(request, "suspend", "Suspend a player", form=form)
        player, reason, until = (form.cleaned_data[name] for name in ("player", "reason", "until"))
        suspension = suspensions.suspend(player, request.user, reason=reason, until=until)
        return _tell(request, suspension, f"{player} is suspended.")

    def change_view(self, request: Any, object_id: str, *args: Any, **more: Any) -> HttpResponse:
        suspension = self.row(request, object_id)
        player = suspension.player
        if "lift" in request.POST:
            try:
                suspensions.lift(suspension, request.user)
            except Refusal as refusal:
                messages.error(request, refusal.detail)
                return redirect(request.path)
            return _tell(request, suspension, f"{player} is no longer suspended.")
        return self.page(
            request,
            "suspension",
            f"Suspension of {player}",
            suspension=suspension,
            why_not=suspensions.why_not_allowed(request.user, player),
        )


def _tell(request: HttpRequest, suspension: Suspension, done: str) -> HttpResponse:
    if suspensions.mail_player(suspension):
        messages.success(request, f"{done} We have mailed them.")
    else:
        messages.warning(request, f"{done} No mail could be sent to them.")
    return redirect("admin:accounts_suspension_change", suspension.pk)


@admin.register(Report)
class ReportAdmin(_StaffAdmin):
    list_display = ("line", "writer", "reporter", "created_at", "status")
    list_filter = ("status",)
    list_select_related = ("writer", "reporter")
    search_fields = ("writer__username", "reporter__username")
    # "waiting" is the last status in the alphabet.
    ordering = ("-status", "-id")

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        return reports.visible_to(request.user).order_by(*self.ordering)

    def line(self, report: Report) -> str:
        return Truncator(report.text).chars(80)

    def change_view(self, request: Any, object_id: str, *args: Any, **more: Any) -> HttpResponse:
        report, action = self.row(request, object_id), request.POST.get("do")
        if action == "dismiss":
            reports.dismiss(report, request.user)
            messages.success(request, "The report is dismissed.")
        elif action in ("remove", "suspend"):
            reports.remove_line(report, request.user)
            messages.success(request, "The line is removed.")
        else:
            return self.page(
                request,
                "report",
                f"Report of a line by {report.writer}",
                report=report,
                lines=reports.talk_around(report),
                reporters=reports.reporters_of(report),
                suspensions=report.writer.suspensions.order_by("-pk"),
                why_not=suspensions.why_not_allowed(request.user, report.writer),
            )
        if action == "suspend":
            query = urlencode({"player": report.writer.username})
            return redirect(f"{reverse('admin:accounts_suspension_add')}?{query}")
        return redirect("admin:moderation_report_changelist")
