"""A message as Discord, Slack or ntfy takes it: within its size, and with all text kept as text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from msgspec import Struct
from rest_framework.utils.urls import replace_query_param

from games.notices.webhooks.models import Format

# Even escaped, a title and a line of these lengths fit every service.
_LONGEST_TITLE, _LONGEST_LINE = 150, 400
_NO_LINK_PREVIEWS = 4


class ChatMessage(Struct, frozen=True):
    """A title, lines under it and a link. All but the link may hold what users typed."""

    title: str
    lines: tuple[str, ...]
    url: str


class _Service(NamedTuple):
    # Returns the address to post to and the body, given the webhook's address.
    request: Callable[[str, ChatMessage], tuple[str, dict[str, Any]]]
    # How much room a text takes once it is escaped, and how much one message has.
    size: Callable[[str], int]
    room: int


def request_for(format: str, url: str, message: ChatMessage) -> tuple[str, dict[str, Any]]:
    """Return where to post a message for a webhook, and the JSON to post."""
    return _SERVICES[format].request(url, message)


def split(format: str, title: str, lines: Iterable[str], url: str) -> Iterator[ChatMessage]:
    """Put lines into as few messages as hold them. Each is folded onto one line, and cut short."""
    service, title = _SERVICES[format], _one_line(title, _LONGEST_TITLE)
    room = service.room - service.size(f"{title}\n{url}")
    taken: list[str] = []
    left = room
    for line in (_one_line(one, _LONGEST_LINE) for one in lines):
        if (size := service.size(f"{line}\n")) > left and taken:
            yield ChatMessage(title, tuple(taken), url)
            taken, left = [], room
        taken.append(line)
        left -= size
    yield ChatMessage(title, tuple(taken), url)


def _one_line(text: str, longest: int) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    line = " ".join(printable.split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def _escape_discord(text: str) -> str:
    """Put a backslash before all ASCII punctuation, which stops markup, mentions and links."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def _escape_slack(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _discord(url: str, message: ChatMessage) -> tuple[str, dict[str, Any]]:
    title, *lines = map(_escape_discord, (message.title, *message.lines))
    body = {
        "content": "\n".join([f"**{title}**", *lines, message.url]),
        "allowed_mentions": {"parse": []},
        "flags": _NO_LINK_PREVIEWS,
    }
    # Otherwise Discord answers before it has saved the message, and may lose it.
    return replace_query_param(url, "wait", "true"), body


def _slack(url: str, message: ChatMessage) -> tuple[str, dict[str, Any]]:
    text = _escape_slack("\n".join([message.title, *message.lines]))
    link = _escape_slack(message.url)
    return url, {
        # Slack has no escape for `*`, `_` or `~`, so text goes only where it reads no markup.
        "blocks": [
            {"type": "section", "text": {"type": "plain_text", "text": text, "emoji": False}},
            {"type": "section", "text": {"type": "mrkdwn", "text": f"<{link}>"}},
        ],
        "text": f"{text}\n{link}",
        "mrkdwn": False,
        "unfurl_links": False,
    }


def _ntfy(url: str, message: ChatMessage) -> tuple[str, dict[str, Any]]:
    """ntfy takes JSON at its root, and not at the topic's own address."""
    parts = urlsplit(url)
    root, _, topic = parts.path.rstrip("/").rpartition("/")
    text = "\n".join(message.lines)
    body = {"topic": topic, "title": message.title, "message": text, "click": message.url}
    return parts._replace(path=f"{root}/").geturl(), body


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


# Each leaves a margin under the limit: 2,000 characters, 3,000 characters and 4,096 bytes.
_SERVICES: dict[str, _Service] = {
    Format.DISCORD: _Service(_discord, lambda text: _utf16_length(_escape_discord(text)), 1950),
    Format.SLACK: _Service(_slack, lambda text: _utf16_length(_escape_slack(text)), 2950),
    Format.NTFY: _Service(_ntfy, lambda text: len(text.encode()), 3500),
}
