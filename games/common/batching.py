"""What a route supplies to have its usual requests answered in batches, without Django's handler.

`config/server/batches.py` calls the three steps. Any request that a step turns down is given to the
route's view, so the steps need handle only what nearly every request asks for.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

Read = TypeVar("Read")
Decided = TypeVar("Decided")


class RawRequest(NamedTuple):
    """A request that Django has not seen. `arguments` are those in its path."""

    meta: dict[str, Any]
    arguments: dict[str, Any]
    body: bytes


class RawAnswer(NamedTuple):
    """An answer with the headers that a view would give it. The middleware's are added to it."""

    status: int
    headers: dict[str, str]
    body: bytes


class BatchSteps(Protocol[Read, Decided]):
    def read(self, requests: Sequence[RawRequest]) -> list[Read]:
        """Fetch what each request needs, in statements that they share."""

    def decide(self, request: RawRequest, read: Read) -> Decided | None:
        """Work one request out and store nothing. None leaves it to the view."""

    def commit(self, decided: Sequence[Decided]) -> list[RawAnswer | None]:
        """Store them in one commit. None leaves to the view one that is certainly not stored.

        An exception leaves them all to the view, so raise none once any may have been stored.
        """
