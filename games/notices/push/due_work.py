"""The pushes that the tick sends."""

from games.common.due_work import register_due_work
from games.notices.push.sending import PUSHES

register_due_work("tick", *PUSHES.due_work())
