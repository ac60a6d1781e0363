"""Pictures and meshes that saves refer to."""

from django.db import models


class Picture(models.Model):
    """A PNG or an OBJ, kept while it is used, so that a save loads after the artwork changes."""

    # The hash of the artwork, which saves drawing it twice, and of the file, for its address.
    source = models.CharField(primary_key=True, max_length=32)
    digest = models.CharField(max_length=32, db_index=True)
    content = models.BinaryField()
    ending = models.CharField(max_length=3, default="png")
    drawn_at = models.DateTimeField(auto_now_add=True, db_index=True)
    used_on = models.DateField(db_index=True)

    def __str__(self) -> str:
        return f"{self.digest}.{self.ending}"
