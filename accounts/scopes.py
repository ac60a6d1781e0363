"""The kinds of thing that a token may do, and which of them a route needs.

Each REST view declares a scope for each of its methods, and `|` means that either will do:

    scopes = {"GET": Scope.READ | Scope.ACCOUNT, "PATCH": Scope.ACCOUNT}
"""

from collections.abc import Iterable
from enum import Flag
from functools import reduce
from operator import or_

from games.engine.refusals import Forbidden


class Scope(Flag):
    """Tokens store these numbers, so never change one."""

    READ = 1
    PLAY = 2
    ORGANISE = 4
    ACCOUNT = 8

    @property
    def names(self) -> list[str]:
        """What the API calls each of these scopes."""
        return [str(scope.name).lower() for scope in self]

    @classmethod
    def named(cls, names: Iterable[str]) -> "Scope":
        return reduce(or_, (cls[name.upper()] for name in names))


SCOPE_NAMES = (~Scope(0)).names


class InsufficientScope(Forbidden):
    """The request is beyond what its token may do."""

    def __init__(self, detail: str) -> None:
        super().__init__("insufficient_scope", detail)


def declared_scope(view: object, method: str) -> Scope:
    """The scope that one of a view's methods needs. Raises `InsufficientScope` if it has none."""
    declared: dict[str, Scope] = getattr(view, "scopes", {})
    if method not in declared:
        raise InsufficientScope("This route declares no scope, so nobody can use it.")
    return declared[method]
