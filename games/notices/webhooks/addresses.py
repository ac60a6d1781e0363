"""Reading a webhook's address, and telling its format from it."""

import re
from urllib.parse import urlsplit

from games.common import guarded_http
from games.engine.refusals import BadInput
from games.notices.models import LONGEST_ORIGIN
from games.notices.webhooks.models import Format

_HOSTS = {
    Format.DISCORD: r"(\w+\.)?discord(app)?\.com",
    Format.SLACK: r"([\w-]+\.)?slack(-gov)?\.com",
    Format.NTFY: r"ntfy\..+",
}
# What the path of a service's webhook looks like, and where to find one.
_PATHS = {
    Format.DISCORD: (
        r"/api/(v\d+/)?webhooks/\d+/[\w-]+/?",
        "That is not a Discord webhook. In the channel's settings, open Integrations and then "
        "Webhooks, and press Copy Webhook URL.",
    ),
    Format.SLACK: (
        r"/services/.+",
        "That is not one of Slack's incoming webhooks, which begin with "
        "https://hooks.slack.com/services/.",
    ),
    Format.NTFY: (
        r".*/[\w-]{1,64}/?",
        "An ntfy address ends with its topic, which is 1 to 64 letters, digits, - or _.",
    ),
}


def as_pasted(text: str) -> str:
    """Take off the spaces and brackets that come with a copied address, and supply its scheme."""
    url = text.strip().strip("<>\"'")
    return url if "://" in url or not url else f"https://{url}"


def read_address(url: str, format: str) -> Format:
    """Check an address, and return its format: this one, or else a guess. Raises `BadInput`."""
    try:
        guarded_http.check_url(url)
    except guarded_http.ForbiddenUrl as refusal:
        raise BadInput(refusal.detail, field="url") from refusal
    if len(guarded_http.origin_of(url)) > LONGEST_ORIGIN:
        raise BadInput("The address's host name is too long.", field="url")
    if format and format not in Format.values:
        raise BadInput("There is no such format.", field="format")
    parts = urlsplit(url)
    hosts = (one for one, host in _HOSTS.items() if re.fullmatch(host, parts.hostname or ""))
    guess = next(hosts, Format.JSON)
    chosen = Format(format or guess)
    # Another server may take Discord's or Slack's messages at any path.
    if chosen == Format.NTFY or chosen == guess != Format.JSON:
        path, where_to_find_it = _PATHS[chosen]
        if not re.fullmatch(path, parts.path):
            raise BadInput(where_to_find_it, field="url")
    return chosen
