"""The triggers that keep events append-only. Migrations import this module."""

from games.common.append_only import AppendOnly

EVENTS = AppendOnly("matches_event", "event", ("match_id", "seq"))
