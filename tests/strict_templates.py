"""Fails a test in which one of our templates reads a variable or an attribute that is not there.

Django renders such a name as nothing. Its `string_if_invalid` setting reveals only those between
double braces, but its debug log has those in `if` and `for` tags too.
"""

import inspect
import logging
from pathlib import Path
from types import NoneType

import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import QueryDict
from django.template import Context, VariableDoesNotExist

_ROOT = Path(__file__).parent.parent
_OURS = (_ROOT / "games", _ROOT / "accounts")
# The error page is also rendered with no request, and so without these.
_FROM_THE_REQUEST = {"user", "request", "messages"}
# django-allauth renders these, and passes only the names that have a value.
_WITH_OPTIONAL_NAMES = {"account/refusal.html", "allauth/elements/button.html"}


@pytest.fixture(autouse=True)
def missing_template_names():
    """The missing names so far, which must be none when the test ends."""
    missing, logger = set(), logging.getLogger("django.template")

    def collect(record):
        if record.levelno == logging.DEBUG and (fault := _fault(record.exc_info[1])):
            missing.add(fault)
        return record.levelno > logging.DEBUG

    level = logger.level
    logger.setLevel(logging.DEBUG)
    logger.addFilter(collect)
    yield missing
    logger.removeFilter(collect)
    logger.setLevel(level)
    assert not missing, f"Templates read names that are not there: {sorted(missing)}"


def _fault(error):
    if not isinstance(error, VariableDoesNotExist):
        return None
    name, holder = error.params
    # An object or a player may be absent, and so may a field that the browser was to send.
    if isinstance(holder, NoneType | AnonymousUser | QueryDict):
        return None
    if isinstance(holder, Context) and name in _FROM_THE_REQUEST:
        return None
    node = _node_being_rendered()
    if node is None or node.origin.template_name in _WITH_OPTIONAL_NAMES:
        return None
    if any(map(Path(node.origin.name).is_relative_to, _OURS)):
        return f"{node.origin.template_name}:{node.token.lineno}: {name}"
    return None


def _node_being_rendered():
    """The log names only the outermost template, which may extend one of the admin's."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "render_annotated":
        frame = frame.f_back
    return frame and frame.f_locals["self"]
