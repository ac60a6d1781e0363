"""Push's step in the tick."""

from games.matches.clocks import tick
from games.notices.push import sending


@tick.after_clocks.register("Sending pushes")
def send_due() -> None:
    sending.send_due()
