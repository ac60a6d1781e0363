"""Running bots in child processes, so that one that hangs can be stopped.

The child runs `games.matches.bots.child_process`. It is told one seat's view and has no database.
"""

from typing import TypeVar

import msgspec

from games.common.child_processes import ChildFailed, ChildProcesses
from games.matches.bots import child_process
from games.matches.bots.child_process import Question, Request

Answer = TypeVar("Answer")

# An expert's child holds NumPy and solved boards, which an idle service should not.
_EXPERT_IDLE_SECONDS = 60


class BotFailed(Exception):
    """The bot gave no answer. The message says how, and holds nothing of its view."""


class BotProcessPool(ChildProcesses):
    """Child processes in which bots think."""

    def ask(self, request: Request, shape: type[Answer], seconds: float) -> Answer:
        """Send a request to a child, and return its answer. Raises `BotFailed`."""
        try:
            reply = self.call(child_process.answer, msgspec.json.encode(request), seconds=seconds)
        except ChildFailed as error:
            raise BotFailed("hung or died") from error
        answer, failure = msgspec.json.decode(reply)
        if failure:
            raise BotFailed(failure)
        return msgspec.convert(answer, shape)

    def choose(self, question: Question, seconds: float) -> str:
        """Get a legal move. Raises `BotFailed`."""
        if (move := self.ask(question, str, seconds)) not in question.legal:
            raise BotFailed("chose an illegal move")
        return move


quick = BotProcessPool()
experts = BotProcessPool(niceness=5, idle_seconds=_EXPERT_IDLE_SECONDS)
# For analyses, and matches in which no person waits.
background_experts = BotProcessPool(niceness=10, idle_seconds=_EXPERT_IDLE_SECONDS)
