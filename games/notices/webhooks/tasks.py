"""The webhooks' step in the tick."""

from games.matches.clocks import tick
from games.notices.webhooks.sending import DELIVERIES


@tick.after_clocks.register("Sending webhooks")
def send_due() -> None:
    DELIVERIES.send_due()
