"""Push's step in the tick."""

from games.matches.clocks import tick
from games.notices.push.sending import PUSHES


@tick.after_clocks.register("Sending pushes")
def send_due() -> None:
    PUSHES.send_due()
