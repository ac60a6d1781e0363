"""Django's SMTP back end, with a time-out for each stage of the conversation."""

from typing import Any

from django.core.mail.backends import smtp

# Connecting and signing in keep `EMAIL_TIMEOUT`. A server may then scan the mail before it answers,
# and a page can wait this long before a proxy gives up on it.
_SENDING_SECONDS = 45
_QUIT_SECONDS = 2


class EmailBackend(smtp.EmailBackend):
    connection: Any

    def __init__(self, *, sending_timeout: float = _SENDING_SECONDS, **settings: Any) -> None:
        super().__init__(**settings)
        self._sending_timeout = sending_timeout

    def open(self) -> bool | None:
        is_new = super().open()
        if is_new:
            self.connection.sock.settimeout(self._sending_timeout)
        return is_new

    def close(self) -> None:
        if self.connection and self.connection.sock:
            self.connection.sock.settimeout(_QUIT_SECONDS)
        super().close()
