"""Reading settings from the environment, with a clear error for each that is wrong.

django-environ parses the database's and the mail server's URLs. Its other readers guess: they take
"maybe" for off, "2m" for 2, and a secret that begins with "$" for another variable's name.
"""

import os
import re
import ssl
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_WEEK = 7 * 86_400


def text(name: str) -> str:
    """A setting with its surrounding spaces removed; empty if it is not set."""
    return os.environ.get(name, "").strip()


def url(name: str, *schemes: str) -> str:
    """A setting that must be empty, or a URL with one of some schemes."""
    value = text(name)
    try:
        parts = urlsplit(value)
        is_valid = parts.scheme in schemes and "://" in value and parts.port != 0
    except ValueError:
        is_valid = False
    if value and not is_valid:
        # The value may hold a password, so it is not repeated.
        beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must be a valid URL that begins with {beginnings}.")
    return value


def site_url() -> str:
    """`SPYHOP_URL`, with no closing slash. It may have a path."""
    value = url("SPYHOP_URL", "http", "https").rstrip("/")
    if value and not re.fullmatch(r"[^/]+//[^/?#]+(/(?!\.+(/|$))[\w.~-]+)*", value, re.ASCII):
        raise ImproperlyConfigured(
            "SPYHOP_URL must be a host and at most a path, such as https://club.example/games. "
            "The path may hold only the letters a to z in either case, digits, and . _ ~ -"
        )
    return value


def site_name() -> str:
    """`SPYHOP_SITE_NAME`. Mail opens with it in brackets, where "[2]" would read as a choice."""
    value = " ".join(text("SPYHOP_SITE_NAME").split()) or "Spyhop"
    has_letter = any(map(str.isalpha, value))
    if not (has_letter and value.isprintable() and re.fullmatch(r"[^\[\]]{1,40}", value)):
        raise ImproperlyConfigured(
            "SPYHOP_SITE_NAME must have at most 40 characters, with at least one letter and no "
            "square brackets."
        )
    return value


def redis_url() -> str:
    """`REDIS_URL`. With TLS, it asks for the certificate to be checked unless it says otherwise."""
    value = url("REDIS_URL", "redis", "rediss")
    if urlsplit(value).scheme != "rediss":
        return value
    address, _, query = value.partition("?")
    options = dict(parse_qsl(query))
    # Celery checks nothing unless it is asked to, and takes spellings that redis-py refuses.
    check = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if check not in ("required", "optional", "none"):
        raise ImproperlyConfigured(
            f'ssl_cert_reqs in REDIS_URL must be required, optional or none, not "{check}".'
        )
    if certificates := options.get("ssl_ca_certs"):
        try:
            ssl.create_default_context(cafile=certificates)
        except OSError as error:
            raise ImproperlyConfigured(
                f"ssl_ca_certs in REDIS_URL must be a file of certificates in PEM format. "
                f"{certificates}: {error.strerror}"
            ) from error
    return f"{address}?{urlencode(options | {'ssl_cert_reqs': check})}"


def switch(name: str, *, default: bool) -> bool:
    """A setting that is `on` or `off`."""
    value = text(name).casefold()
    if value in ("on", "true", "yes", "1"):
        return True
    if value in ("off", "false", "no", "0"):
        return False
    if value:
        raise ImproperlyConfigured(f'{name} must be "on" or "off", not "{value}".')
    return default


def seconds(name: str, *, default: float, least: float = 0) -> float:
    """A setting that is a number of seconds, up to a week."""
    value = text(name)
    try:
        number = float(value or default)
    except ValueError:
        number = -1
    if not least <= number <= _WEEK:
        raise ImproperlyConfigured(
            f'{name} must be from {least} to {_WEEK} seconds, not "{value}".'
        )
    return number


def count(name: str) -> int:
    """A setting that is a whole number; 0 if it is not set."""
    value = text(name) or "0"
    if not (value.isascii() and value.isdecimal() and len(value) < 10):
        raise ImproperlyConfigured(f'{name} must be a whole number, not "{value}".')
    return int(value)


def word(name: str, *choices: str) -> str:
    """A setting that is one of some words; the first if it is not set."""
    if (value := text(name).lower() or choices[0]) not in choices:
        raise ImproperlyConfigured(f'{name} must be {" or ".join(choices)}, not "{value}".')
    return value


def networks(name: str) -> list[IPv4Network | IPv6Network]:
    """A setting that is a list of CIDR blocks, with commas between."""
    try:
        return [ip_network(block.strip()) for block in text(name).split(",") if block.strip()]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"{name} must be networks with commas between, such as 192.168.1.0/24,fd00::/8: "
            f"{error}."
        ) from error


def origins(name: str) -> list[str] | None:
    """A setting that is `none`, or origins with commas between. None, for any, if it is not set."""
    listed = text(name).lower().replace(",", " ").split()
    if listed in ([], ["*"]):
        return None
    return [] if listed == ["none"] else [_origin(name, one) for one in listed]


def _origin(name: str, value: str) -> str:
    """Write an origin as browsers send it: with no closing slash, and no default port."""
    found = re.fullmatch(r"([a-z][\w+.-]*)://([\w.-]+|\[[\da-f:.]+])(:\d{1,5})?/?", value, re.ASCII)
    if not found:
        raise ImproperlyConfigured(
            f"{name} must be none, or origins with commas between, such as "
            f'https://club.example,http://localhost:5173. "{value}" is not a scheme and a host '
            "in ASCII, with no path or wildcard."
        )
    scheme, host, port = found.groups("")
    is_default = (scheme, port) in (("http", ":80"), ("https", ":443"))
    return f"{scheme}://{host}{'' if is_default else port}"


def address(name: str) -> tuple[str, str]:
    """A setting that is empty, a mail address, or `Name <address>`: its name and address."""
    value = text(name)
    label, found = parseaddr(value)
    if value and not re.fullmatch(r"[\w.+'=-]{1,39}@[\w.-]+", found, re.ASCII):
        raise ImproperlyConfigured(
            f"{name} must be a mail address with at most 39 letters before its @, such as "
            "games@example.org."
        )
    return label, found.lower()


def database(home: Path) -> dict[str, Any]:
    """PostgreSQL if `DATABASE_URL` is set, and otherwise SQLite in the home folder."""
    if server := url("DATABASE_URL", "postgres", "postgresql"):
        chosen: dict[str, Any] = environ.Env.db_url_config(server)
        chosen["OPTIONS"] = {"connect_timeout": 5, "prepare_threshold": 1} | chosen.get(
            "OPTIONS", {}
        )
    else:
        chosen = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(home / "spyhop.sqlite3"),
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
            },
        }
    return chosen | {"CONN_MAX_AGE": None}
