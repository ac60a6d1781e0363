"""Log lines, as text or JSON. Neither holds a token, an address's tag or an error's own words."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

# API and reply tokens, sign-in and invitation links, and unsubscribe keys.
_SECRETS = re.compile(r"(?i)[0-9a-f]{20,}|(?<=/unsubscribe/)[^/\s]+|(?<=://)[^/@\s]+(?=@)")


class Formatter(logging.Formatter):
    """A record's `fields` become keys of their own in JSON."""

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
    return _SECRETS.sub("...", text)


def _trace(error: BaseException | None) -> str:
    """Where it happened and its kind. What it says could be a hand or a secret."""
    if error is None:
        return ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    cause = _trace(error.__cause__)
    return f"{cause}{cause and chr(10)}Traceback:\n{frames}{type(error).__name__}"
