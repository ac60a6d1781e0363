"""The notices' step in the tick."""

from games.common.failures import isolated
from games.matches.clocks import tick
from games.notices.channels import all_channels
from games.notices.sweeping import sweep


@tick.after_clocks.register("Making notices")
def sweep_channels() -> None:
    for channel in all_channels():
        with isolated(f"Making notices for {channel.name}"):
            sweep(channel)
