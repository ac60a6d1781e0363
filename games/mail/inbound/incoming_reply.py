"""The state of one reply while it is handled."""

from dataclasses import dataclass, field

from accounts.models import Player
from games.engine.refusals import Forbidden
from games.mail.composing.parts import Answer
from games.mail.models import Letter, ReplyToken, Thread
from games.notices.recipient import Recipient


@dataclass
class IncomingReply:
    """A reply from the right address, and the answer so far. `kind` says what came of it."""

    reply_token: ReplyToken
    recipient: Recipient
    sender_name: str = ""
    entropy: str = ""
    # The reply goes on after its command, and so may not mean it.
    has_more_text: bool = False
    answer: Answer = field(default_factory=Answer)
    kind: str = Letter.Kind.CORRECTION
    # The thread of a rematch that the reply asked for. The answer goes there.
    rematch_thread: Thread | None = None

    @property
    def match_id(self) -> str:
        return self.recipient.stored.id

    @property
    def player(self) -> Player:
        """Raises `Forbidden` for someone who has no account."""
        if self.recipient.player is None:
            how = ' Reply "join" first.' if self.recipient.is_offered else ""
            raise Forbidden("not_seated", f"You have no seat in this match.{how}")
        return self.recipient.player

    def tell(self, line: str) -> None:
        self.answer.lines.append(line)

    def reload(self) -> None:
        self.recipient = Recipient.of(self.match_id, self.recipient.address)

    def note_play_by_mail(self) -> None:
        """From now on their notices do not wait: they are not playing live."""
        self.reload()
        self.kind = Letter.Kind.RECEIPT
        thread = Thread.objects.filter(id=self.reply_token.thread_id)
        thread.update(by_mail_at=self.recipient.stored.state.version)
