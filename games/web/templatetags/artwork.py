"""Template filters that put SVG artwork into a page."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from games.engine.scenes.scene import Art
from games.engine.scenes.svg import element

register = template.Library()


@register.filter
def drawn(art: Art) -> SafeString:
    """Render artwork as inline SVG, hidden from screen readers, since words stand beside it."""
    box = f"0 0 {art.width} {art.height}"
    return mark_safe(element("svg", art.body, viewBox=box, aria_hidden="true", **{"class": "art"}))


@register.filter
def qr_code(text: str) -> SafeString:
    """Render a text as a QR code, in inline SVG."""
    return mark_safe(segno.make_qr(text).svg_inline(omitsize=True, light="#fff", svgclass="qr"))
