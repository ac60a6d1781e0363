"""An admin page that shows rows and changes none."""

from django.http import HttpRequest
from unfold.admin import ModelAdmin


class ReadOnlyAdmin(ModelAdmin):
    """Base admin: refuses adding, changing and deleting."""

    def lookup_allowed(self, lookup: str, value: str, request: object = None) -> bool:
        """Allow only the listed filters. Any other could reveal a hidden field letter by letter."""
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
