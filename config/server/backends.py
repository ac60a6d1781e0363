"""The parts of the gateway that apps supply, as the settings name them."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any, Protocol

from django.conf import settings
from django.utils.module_loading import import_string


class ListenerHub(Protocol):
    """Wakes held requests when their topics change."""

    is_closed: bool

    def listening(
        self,
        topic: str,
        etag: int,
        wake: Callable[[], object],
        client: object = None,
        token: int | None = None,
    ) -> AbstractContextManager[None]: ...

    def watching(
        self, wake: Callable[[], object], client: object, token: int | None
    ) -> AbstractContextManager[None]: ...

    def close(self) -> None: ...


hub: ListenerHub = import_string(settings.GATEWAY_LISTENER_HUB)
identify_caller: Callable[[Mapping[str, Any]], object] = import_string(settings.GATEWAY_CALLER)
