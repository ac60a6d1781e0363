"""Requests that are being answered, or were a moment ago."""

from django.db import models


class SavedAnswer(models.Model):
    """A request's answer, encrypted with a key that only the same request can give."""

    digest = models.CharField(max_length=64, primary_key=True)
    # Null while the request is still running.
    encrypted = models.BinaryField(null=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Saved answer {self.digest[:8]}"
