"""The pushes that the tick sends."""

from games.common.due_work import run_for
from games.notices.push.sending import PUSHES

run_for("tick", *PUSHES.due_work())
