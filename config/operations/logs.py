"""Log lines, as text or JSON. Neither holds a token, an address's tag or an error's own words."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

# API and reply tokens, sign-in and invitation links, and unsubscribe keys.
_SECRETS = re.compile(r"(?i)[0-9a-f]{20,}|(?<=/unsubscribe/)[^/\s]+|(?<=://)[^/@\s]+(?=@)")
_HOW_TO_TRUST_REDIS = (
    "Redis's certificate is not trusted. If it is self-signed, add ?ssl_ca_certs=/path/to/cert.pem "
    "to REDIS_URL, and &ssl_check_hostname=false if it does not name this host. "
    "?ssl_cert_reqs=none turns the check off."
)


class Formatter(logging.Formatter):
    """Formats a record with its secrets removed. Its `fields` become keys of their own in JSON."""

    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _message(record),
        }
        fields = {
            name: _SECRETS.sub("...", value) if isinstance(value, str) else value
            for name, value in getattr(record, "fields", {}).items()
        }
        trace = _trace(record.exc_info[1]) if record.exc_info else ""
        if self._as_json:
            return json.dumps(line | fields | ({"traceback": trace} if trace else {}))
        words = [f"{name}={value!r}" for name, value in fields.items()]
        text = "{time} {level} {logger}: {message}".format(**line)
        return "\n".join(filter(None, [" ".join([text, *words]), trace]))


def _message(record: logging.LogRecord) -> str:
    text = record.getMessage()
    # Celery repeats the error in its message.
    if record.exc_info and record.exc_info[1]:
        text = text.partition(f"{type(record.exc_info[1]).__name__}(")[0]
    # Celery gives OpenSSL's reason each time that it tries the broker, but not the remedy.
    if record.name.startswith("celery.") and "CERTIFICATE_VERIFY_FAILED" in text:
        text = f"{text.strip()} {_HOW_TO_TRUST_REDIS}"
    return _SECRETS.sub("...", text)


def _trace(error: BaseException | None) -> str:
    """Return an error's traceback and class, but not its message, which could hold a secret."""
    if error is None:
        return ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = _trace(error.__cause__)
    # A module's name is no secret, and is all that a host needs to mend an install.
    missing = f": {error.name}" if isinstance(error, ModuleNotFoundError) else ""
    return f"{cause}{cause and chr(10)}Traceback:\n{frames}{type(error).__name__}{missing}"
