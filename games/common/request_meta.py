"""The keys in a request's `META` through which the gateway and the views talk."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

# Set by the gateway: when the request came.
ARRIVED_AT = "spyhop.arrived_at"
# Set by a view: whom the request counts against.
CLIENT = "spyhop.client"
# Set by a view: the id of the API token that the request bears.
TOKEN = "spyhop.token"
# Set by a view with a `StreamingHttpResponse`: send each chunk as it is made. Only the last may be
# empty, and each may be made on a different thread.
IN_CHUNKS = "spyhop.in_chunks"
# Set by a view: a `Hold`.
HOLD = "spyhop.hold"
# Set by a view: an `Audience`.
AUDIENCE = "spyhop.audience"


@dataclass(frozen=True)
class Hold:
    """Asks the server to run a request again once a topic's etag differs from this one.

    A long poll gives `seconds`; a stream gives the event to `resume_after`.
    """

    topic: str
    etag: int
    seconds: float = 0
    resume_after: int | None = None


@dataclass(frozen=True, eq=False, slots=True)
class Caller:
    """Who sent a request that was let in, and on the strength of what."""

    client: object
    player: int | None = None
    token: int | None = None
    session: str | None = None
    # The player's password hash, since a new password ends their other sessions.
    password: str | None = None


class Audience(NamedTuple):
    """Says that the answer made for `caller` may go to others who ask for the same thing.

    `among` picks those of some callers who would be given this very answer now. It makes queries.
    """

    caller: Caller
    among: Callable[[Collection[Caller]], set[Caller]]
