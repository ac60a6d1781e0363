"""Marks that say what a test needs, worked out from the test and its fixtures."""

import inspect
from functools import cache
from types import CodeType

from tests.deployment.servers import Process
from tests.games.mail.servers import Dovecot
from tests.service import Service

# Each of these runs a server in a process of its own.
_SERVERS = (Service, Process, Dovecot)


def marks_for(item):
    """Yield the names of the marks that a collected test gets. pyproject.toml describes them."""
    fixtures = item._fixtureinfo.name2fixturedefs.values()
    functions = [item.function, *(versions[-1].func for versions in fixtures)]
    uses_server = any(map(_uses_server, functions))
    if uses_server:
        yield "with_server"
    if "browser" in item.fixturenames:
        yield "in_browser"
    stores = uses_server or "django_db_setup" in item.fixturenames
    if stores and not item.get_closest_marker("any_database"):
        yield "may_store"


@cache
def _uses_server(function):
    """Say whether a function names a server's class, itself or through the tests' helpers."""
    waiting, seen = [function], set()
    while waiting:
        helper = inspect.unwrap(waiting.pop())
        is_code = inspect.isclass(helper) or inspect.isfunction(helper)
        if not is_code or not helper.__module__.startswith("tests.") or helper in seen:
            continue
        seen.add(helper)
        if helper in _SERVERS:
            return True
        if inspect.isclass(helper):
            waiting += [*helper.__bases__, *vars(helper).values()]
        else:
            waiting += map(helper.__globals__.get, _names_in(helper.__code__))
    return False


def _names_in(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
