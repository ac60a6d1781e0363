"""Tournaments in the admin: their list, their settings, and the URLs of the desk."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from unfold.admin import ModelAdmin

from games.common.routes import RequestPool, in_pool, with_body_limit
from games.engine.refusals import Refusal
from games.tournaments.desk import views
from games.tournaments.desk.forms import TournamentForm
from games.tournaments.desk.page_names import Page
from games.tournaments.models import Tournament
from games.tournaments.reading import selectors
from games.tournaments.roster.files import MAX_BYTES
from games.tournaments.running import copying, deleting, editing

# The desk's pages that take more than other requests do.
_BODY_LIMITS = {Page.IMPORT: 2 * MAX_BYTES}


class StatusFilter(admin.SimpleListFilter):
    """Filters by status, and does not offer "deleted"."""

    title = "status"
    parameter_name = "status__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(s.value, s.label) for s in Tournament.Status if s != Tournament.Status.DELETED]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(status=self.value()) if self.value() else queryset


@admin.register(Tournament)
class TournamentAdmin(ModelAdmin):
    form = TournamentForm
    list_display = ("desk", "title", "format", "entered", "status", "organiser")
    list_display_links = None
    list_filter = (StatusFilter, "format")
    search_fields = ("name",)
    ordering = ("-id",)
    actions = None

    def get_urls(self) -> list[URLPattern]:
        def page(request: HttpRequest, number: int, name: Page) -> HttpResponse:
            return views.desk_page(request, number, name, self.admin_site.each_context(request))

        return [
            *(
                path(
                    f"<int:number>/{name}/",
                    with_body_limit(_BODY_LIMITS.get(name), self.admin_site.admin_view(page)),
                    {"name": name},
                    f"desk-{name}",
                )
                for name in Page
            ),
            path(
                f"<int:number>/{Page.CHANNEL}/test/",
                in_pool(
                    RequestPool.WEBHOOK_TESTS, self.admin_site.admin_view(views.send_channel_test)
                ),
                name="desk-channel-test",
            ),
            *super().get_urls(),
        ]

    def get_queryset(self, request: Any) -> QuerySet[Tournament]:
        return selectors.run_by(request.user).annotate(entered=Count("entrants"))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        copy = ("copy_entrants",) if obj is None and "copy" in request.GET else ()
        event = ("name", "about", "game", "variant", "format", "round_count", "all_at_once", *copy)
        schedule = ("signups_open_at", "starts_at", "time_zone", "places", "starts_when_full")
        return [
            (None, {"fields": event}),
            ("Time", {"fields": ("turn_seconds", "bank_seconds", "round_seconds", "holiday_days")}),
            ("Running it", {"fields": ("open_signups", "auto_advance")}),
            ("Starting by itself", {"fields": (*schedule, "repeat")}),
        ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **more: Any
    ) -> Any:
        """Return the form, filled in from the tournament that `?copy=` names, if any."""
        form: Any = super().get_form(request, obj, change, **more)
        form.editor_id = request.user.pk
        if obj is None and "copy" in request.GET:
            if (original := self.get_object(request, request.GET["copy"])) is None:
                raise Http404
            form.copied_settings = copying.settings_of(original)
            form.copied_entrants = copying.entrants_of(original)
        return form

    @admin.display(description="Name", ordering="name")
    def desk(self, tournament: Tournament) -> SafeString:
        address = reverse("admin:desk-steps", args=[tournament.pk])
        return format_html(
            '<a class="text-primary-600 dark:text-primary-400" href="{}">{}</a>',
            address,
            tournament,
        )

    @admin.display(description="Game", ordering="game")
    def title(self, tournament: Tournament) -> str:
        return tournament.title.name

    @admin.display(description="Entrants")
    def entered(self, tournament: Any) -> int:
        return int(tournament.entered)

    def save_model(self, request: Any, obj: Any, form: Any, change: bool) -> None:
        if change:
            editing.edit(form.stored, form.settings, request.user)
            return
        if original := self.get_object(request, request.GET.get("copy", "")):
            wanted = form.cleaned_data["copy_entrants"]
            made = copying.make_copy(original, form.settings, request.user, with_entrants=wanted)
        else:
            made = editing.create(request.user, form.settings)
        obj.pk = made.pk

    def change_view(self, request: Any, object_id: str, *args: Any, **more: Any) -> HttpResponse:
        """Show a finished tournament's settings in words, since they are no longer a form."""
        found = self.get_object(request, object_id)
        if found is None or found.status != Tournament.Status.FINISHED:
            try:
                return super().change_view(request, object_id, *args, **more)
            except Refusal as refusal:
                messages.error(request, refusal.detail)
                return redirect("admin:tournaments_tournament_changelist")
        if request.method == "POST":
            messages.error(request, "Nothing was saved, because the tournament is over.")
        return views.final_settings(request, found, self.admin_site.each_context(request))

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **more: Any
    ) -> Any:
        """Show only one Save button, since saving always leads to the desk."""
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        if tournament := more.get("obj"):
            context |= {"tournament": tournament, "tabs": views.tabs(None)}
        return super().render_change_form(request, context, *args, **more)

    def response_add(
        self, request: HttpRequest, obj: Any, post_url_continue: Any = None
    ) -> HttpResponse:
        return redirect("admin:desk-steps", obj.pk)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        return redirect("admin:desk-steps", obj.pk)

    def delete_view(self, request: HttpRequest, *args: Any, **more: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **more)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect("admin:tournaments_tournament_changelist")

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        deleting.delete(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """List only the tournament: its entrants and drafts need no permission of their own."""
        ending = ", which also stops its series"
        return (
            [f"{one}{ending if one.repeat else ''}" for one in objs],
            {"tournaments": len(objs)},
            set(),
            [],
        )

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return self.admin_site.has_permission(request)

    def add_view(self, request: Any, *args: Any, **more: Any) -> HttpResponse:
        try:
            selectors.check_may_create(request.user)
        except Refusal as refusal:
            messages.error(request, refusal.detail)
            return redirect("admin:tournaments_tournament_changelist")
        return super().add_view(request, *args, **more)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return (
            self.has_view_permission(request)
            and obj is not None
            and obj.status == Tournament.Status.OPEN
        )
