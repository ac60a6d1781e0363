"""Hooks: lists of functions that apps add to, and that one place calls."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.utils.module_loading import autodiscover_modules

Function = TypeVar("Function", bound=Callable[..., Any])


class Hook(Generic[Function]):
    """Named functions, which each app registers in its module called `module`.

    Unlike a signal's receivers, they are imported only by a process that calls them, and their
    order is fixed: by `SPYHOP_APPS`, and then as written.
    """

    def __init__(self, module: str) -> None:
        self._module = module
        self._is_discovered = False
        self.functions: dict[str, Function] = {}

    def register(self, name: str) -> Callable[[Function], Function]:
        """Return a decorator that adds a function. Raises `ValueError` if the name is taken."""

        def add(function: Function) -> Function:
            if self.functions.setdefault(name, function) is not function:
                raise ValueError(f"{name!r} is registered already.")
            return function

        return add

    def __iter__(self) -> Iterator[tuple[str, Function]]:
        if not self._is_discovered:
            autodiscover_modules(self._module)
            self._is_discovered = True
        return iter(sorted(self.functions.items(), key=lambda item: _app_position(item[1])))


def _app_position(function: Callable[..., Any]) -> int:
    apps = settings.SPYHOP_APPS
    owners = (n for n, app in enumerate(apps) if function.__module__.startswith(f"{app}."))
    return next(owners, len(apps))
