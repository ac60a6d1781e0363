"""The guests that a browser can go back to."""

from django import template

from accounts.sign_in.remembered_guests import other_guests

register = template.Library()
register.simple_tag(other_guests)
