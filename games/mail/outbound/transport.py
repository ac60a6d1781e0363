"""A worker's connection to the mail server, which may take minutes to acknowledge a mail."""

import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any

from celery.worker import state as worker_state
from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from games.mail.outbound.send_errors import NotSent, diagnose
from games.mail.parsing.statuses import Fault

# RFC 5321, 4.5.3.2.6. Giving up sooner sends a second copy of a mail that was taken.
TIMEOUT_SECONDS = 600
_CONNECT_SECONDS = 10
_LOOK_SECONDS = 2
_STOP_SECONDS = 10


def is_stopping() -> bool:
    """Say whether this worker has been asked to shut down."""
    return worker_state.should_stop is not None


class Transport:
    """Connects on first use, and again after a failure."""

    def __init__(self) -> None:
        self._backend: Any = None

    def send(self, message: EmailMessage, *, meanwhile: Callable[[], None]) -> str:
        """Send a mail, and return the provider's id for it, if any. Raises `NotSent`.

        `meanwhile` is called every few seconds until the server has answered.
        """
        sent: Future[Any] = Future()
        backend, self._backend = self._backend, None
        # A daemon, so that the process can end while the server is silent.
        threading.Thread(target=_send_in_thread, args=(backend, message, sent), daemon=True).start()
        give_up_at = None
        while not wait([sent], _LOOK_SECONDS).done:
            if is_stopping():
                give_up_at = give_up_at or time.monotonic() + _STOP_SECONDS
                if time.monotonic() > give_up_at:
                    why = "the worker stopped before the server answered"
                    raise NotSent(Fault.SERVER, why, is_general=True, may_have_gone=True)
            meanwhile()
        self._backend = sent.result()
        reported = getattr(getattr(message, "anymail_status", None), "message_id", None)
        return str(reported or "").strip("<>")[:255]

    def close(self) -> None:
        _close_quietly(self._backend)


def _send_in_thread(backend: Any, message: EmailMessage, sent: Future[Any]) -> None:
    """Send, and leave in `sent` either the open back end or a `NotSent`."""
    is_connected = False
    try:
        backend = backend or get_connection(**_time_outs())
        backend.open()
        is_connected = True
        backend.send_messages([message])
    # Anymail's errors have no base in common with smtplib's.
    except Exception as error:
        try:
            raise diagnose(error, is_connected=is_connected) from error
        except Exception as failure:
            sent.set_exception(failure)
        _close_quietly(backend)
    else:
        sent.set_result(backend)


def _time_outs() -> dict[str, Any]:
    if ".amazon_ses." in settings.EMAIL_BACKEND:
        params = settings.ANYMAIL.get("AMAZON_SES_CLIENT_PARAMS", {})
        config = params.get("config", {}) | {"read_timeout": TIMEOUT_SECONDS}
        return {"client_params": params | {"config": config}}
    if settings.EMAIL_BACKEND.startswith("anymail."):
        return {"timeout": (_CONNECT_SECONDS, TIMEOUT_SECONDS)}
    return {"sending_timeout": TIMEOUT_SECONDS}


def _close_quietly(backend: Any) -> None:
    if backend:
        with contextlib.suppress(OSError):
            backend.close()
