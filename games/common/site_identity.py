"""The site's name and address, who may enter it and whom to write to, for Python and templates."""

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.text import capfirst

register = template.Library()


@register.simple_tag
def site_name() -> str:
    name: str = settings.SPYHOP_SITE_NAME
    return name


@register.simple_tag
def is_members_only() -> bool:
    return bool(settings.SPYHOP_ACCESS == "members")


def get_in_touch(purpose: str = "") -> str:
    """A sentence such as "To appeal, write to club@example.org.", for the purpose "To appeal"."""
    contact = settings.SPYHOP_CONTACT
    how = f"write to {contact}" if contact else "get in touch with the people who run this site"
    return f"{purpose}, {how}." if purpose else f"{capfirst(how)}."


@register.simple_tag(name="get_in_touch", takes_context=True)
def get_in_touch_tag(context: template.Context, purpose: str = "") -> str:
    """The same sentence, whose address is a link unless the template is plain text."""
    sentence = get_in_touch(purpose)
    if not (settings.SPYHOP_CONTACT and context.autoescape):
        return sentence
    before, contact, after = sentence.rpartition(settings.SPYHOP_CONTACT)
    return format_html('{0}<a href="mailto:{1}">{1}</a>{2}', before, contact, after)


def ask_its_organiser() -> str:
    """The sentence that ends a refusal which only a tournament's organiser can get round."""
    contact = settings.SPYHOP_CONTACT
    return f"Ask its organiser, or write to {contact}." if contact else "Ask its organiser."


def link(path: str) -> str:
    """A page's public address. Paths are spelled out, since `reverse` would load every page."""
    return f"{settings.PUBLIC_URL}{path}"
