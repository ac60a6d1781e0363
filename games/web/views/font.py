"""The display font's ASCII letters, which are half the size of the whole font."""

import io
from functools import cache

import font_fredoka_one
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

# site.css names the same range, and loads the whole font only for a letter outside it.
_LETTERS = [*range(0x20, 0x7F), 0x2019]
_WEEK = 7 * 24 * 3600


@require_safe
@cache_control(max_age=_WEEK, public=True)
def ascii_font(request: HttpRequest) -> HttpResponse:
    """Send the font."""
    return HttpResponse(_subset(), content_type="font/woff")


@cache
def _subset() -> bytes:
    # Imported here, so that processes which serve no page do not load it.
    from fontTools import subset, ttLib

    options = subset.Options(hinting=False)
    # A font editor's own table, which would be dropped with a warning.
    options.drop_tables += ["FFTM"]
    subsetter, font = (
        subset.Subsetter(options),
        ttLib.TTFont(font_fredoka_one.font_files["FredokaOne"]),
    )
    subsetter.populate(unicodes=_LETTERS)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(written := io.BytesIO())
    return written.getvalue()
