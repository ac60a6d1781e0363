"""A time in a part of the match page, which local_times.js can put into another zone."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def local_time(moment: datetime, day_format: str) -> SafeString:
    """Write a day, in a format of the letters `D`, `j`, `M` and `F`, and then its time and zone."""
    return format_html(
        '<time datetime="{}" data-day="{}" data-zone="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        day_format,
        timezone.get_current_timezone_name(),
        dateformat.format(timezone.localtime(moment), f"{day_format}, H:i T"),
    )
