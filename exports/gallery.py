"""Giving artwork a lasting address."""

from django.urls import reverse

from exports.models import Picture
from exports.pictures import png
from games.engine.chance import fingerprint
from games.engine.scene import Art
from games.engine.svg import document


def publish(art: Art) -> str:
    """Draw and keep a picture if it is new, and return the path that serves it."""
    source = fingerprint(document(art).encode())[:32]
    digest = Picture.objects.filter(source=source).values_list("digest", flat=True).first()
    if digest is None:
        drawn = png(art)
        new = {"png": drawn, "digest": fingerprint(drawn)[:32]}
        digest = Picture.objects.get_or_create(source=source, defaults=new)[0].digest
    return reverse("picture", args=[digest])
