"""Players and their tokens in the admin."""

from django.contrib import admin
from django.http import HttpRequest
from unfold.admin import ModelAdmin, TabularInline

from accounts.models import Player, Token


class TokenInline(TabularInline):
    model = Token
    fields = readonly_fields = ("label", "may", "match", "created_at", "expires_at", "last_used_at")
    verbose_name_plural = "API tokens (delete one to revoke it)"

    @admin.display(description="Scopes")
    def may(self, token: Token) -> str:
        return ", ".join(scopes.names) if (scopes := token.rights.scopes) else "All"

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Player)
class PlayerAdmin(ModelAdmin):
    list_display = ("username", "email", "is_guest", "is_active", "is_organiser", "is_staff")
    search_fields = ("username", "email")
    fields = (
        "username",
        "email",
        "is_active",
        "is_organiser",
        "is_staff",
        "is_superuser",
        "date_joined",
    )
    readonly_fields = ("email", "date_joined")
    inlines = (TokenInline,)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
