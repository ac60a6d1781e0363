"""The keys in a request's `META` through which the gateway and the views talk."""

from dataclasses import dataclass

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


@dataclass(frozen=True)
class Hold:
    """Asks the server to run a request again once a topic's etag differs from this one.

    A long poll gives `seconds`; a stream gives the event to `resume_after`.
    """

    topic: str
    etag: int
    seconds: float = 0
    resume_after: int | None = None
