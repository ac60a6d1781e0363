"""The deliveries that the tick sends."""

from games.common.due_work import register_due_work
from games.notices.webhooks.sending import DELIVERIES

register_due_work("tick", *DELIVERIES.due_work())
