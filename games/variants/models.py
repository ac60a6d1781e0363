"""The table of saved variants."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.engine.contract.variants import Variant

MAX_NAME = 60


class SavedVariant(models.Model):
    """A variant that a player saved. It is never deleted, since links and matches name it."""

    id = models.CharField(primary_key=True, max_length=16)
    game = models.CharField(max_length=40)
    name = models.CharField(max_length=MAX_NAME)
    options = models.JSONField(editable=False)
    options_by_seats = models.JSONField(editable=False)
    seat_counts = models.JSONField(editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="variants")
    # False once its owner has taken it off their list.
    is_listed = models.BooleanField(default=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def as_variant(self) -> Variant:
        return Variant(
            id=self.id,
            name=self.name,
            options=self.options,
            options_by_seats={int(seats): laid for seats, laid in self.options_by_seats.items()},
            seat_counts=tuple(self.seat_counts),
            is_built_in=False,
        )
