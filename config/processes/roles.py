"""The roles that a process of the service can have."""

from enum import StrEnum


class Role(StrEnum):
    """What `spyhop run ROLE` takes. `spyhop serve` starts one each of web, bots and chores."""

    MIGRATE = "migrate"
    WEB = "web"
    BOTS = "bots"
    CHORES = "chores"
    SCHEDULER = "scheduler"
    SMTP = "smtp"
