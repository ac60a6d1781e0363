"""The errors that refuse a request. Each has a stable code and a sentence for people."""


class Refusal(Exception):
    """A request that changed nothing, with the reason."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail


class BadInput(Refusal):
    """The request makes no sense, whatever the state of the match."""

    def __init__(self, detail: str, *, field: str | None = None, code: str = "invalid") -> None:
        super().__init__(code, detail)
        self.field = field


class UnreadableMove(BadInput):
    """The words are not a move of this title."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail, code="unreadable_move")


class Conflict(Refusal):
    """The request makes sense, but not now."""


class IllegalMove(Conflict):
    """The rules do not allow this move now."""

    def __init__(self, detail: str) -> None:
        super().__init__("illegal_move", detail)


class KeyReused(Refusal):
    """The key that makes a request safe to retry belongs to a different request."""

    def __init__(self, detail: str) -> None:
        super().__init__("key_reused", detail)


class Forbidden(Refusal):
    """Someone else could do this, but not the caller."""


class Missing(Refusal):
    """There is no such thing, or the caller may not know of it."""

    def __init__(self, detail: str) -> None:
        super().__init__("not_found", detail)


class OverLimit(Refusal):
    """The caller has asked for too much, and may try again after some seconds."""

    def __init__(self, code: str, detail: str, *, retry_after: int) -> None:
        super().__init__(code, detail)
        self.retry_after = retry_after
