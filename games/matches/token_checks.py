"""Checking the match that a new token is for, which `accounts` cannot read."""

from accounts.credentials import match_checks
from games.matches.reading.selectors import visible_match

match_checks.register("visible")(visible_match)
