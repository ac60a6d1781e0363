"""What `spyhop serve` tells the host of a new site."""

import os
import shlex
import sys

from accounts.credentials import issue_sign_in_link
from accounts.models import Player
from accounts.players import has_admin


def first_steps(address: str) -> list[str]:
    """Return lines on how to get an admin and a token, if the site has none. It issues a link."""
    lines = []
    if not has_admin():
        lines += ["To become this site's admin, open:", f"  {address}{issue_sign_in_link(None)}"]
    if not Player.objects.exists():
        home = os.environ.get("SPYHOP_HOME")
        where = f"SPYHOP_HOME={shlex.quote(home)} " if home and os.name != "nt" else ""
        lines += [
            "To get an API token, use Settings once signed in, or run this in another terminal:",
            f"  {where}{_this_command()} adduser ana --email ana@example.org",
        ]
    return lines


def _this_command() -> str:
    script = sys.argv[0]
    return shlex.join([sys.executable, script] if script.endswith(".py") else [script])
