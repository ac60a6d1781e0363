"""The deliveries that the tick sends."""

from games.common.due_work import run_for
from games.notices.webhooks.sending import DELIVERIES

run_for("tick", *DELIVERIES.due_work())
