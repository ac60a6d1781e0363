"""What a mail says about one match: an invitation, a turn, the wait for one, or the end."""

from functools import cached_property

from django.utils import timezone

from games.common.site_identity import link
from games.engine.contract.statuses import MatchStatus
from games.engine.contract.whole_turns import TurnChoice
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.words.english import counted, duration
from games.engine.words.turn_choices import turn_choices
from games.mail.composing import phrases
from games.mail.composing.choices import choices_section, how_to_finish
from games.mail.composing.match_text import MatchText
from games.mail.composing.parts import Answer, Section
from games.mail.models import Letter, ReplyToken, Thread
from games.mail.reply_tokens import reply_token_for
from games.matches.reading import headlines
from games.matches.reading.for_viewer import deadline_of, lapse_of
from games.matches.reading.history import History
from games.matches.reading.round_end import is_round_deadline
from games.notices.kinds import NoticeKind
from games.notices.recipient import Recipient
from games.notices.wording import WHEN_ROUND_ENDS, local_time


class NoticeText:
    """The headline and sections for one recipient, and the reply token for a reply."""

    def __init__(self, letter: Letter, recipient: Recipient, answer: Answer) -> None:
        self._letter, self._recipient, self._answer = letter, recipient, answer
        self._stored, self._state = recipient.stored, recipient.stored.state
        # The position that a reply would be played in, if a move is wanted or can be sent ahead.
        self._position = self._state.position if recipient.is_awaited else recipient.coming_position
        self._choices: list[TurnChoice] = []
        self._proposal: tuple[str, ...] = ()
        self._asks_which = False
        if self._position is not None and (seat := recipient.seat) is not None:
            readings = answer.readings if self._state.decision(seat) == answer.decision else []
            self._asks_which = len(readings) > 1
            if self._asks_which:
                self._choices = [TurnChoice(one.moves, one.text) for one in readings]
            else:
                title, options = self._stored.title, self._state.options
                self._choices = turn_choices(title, self._position, options, seat)
                self._proposal = readings[0].moves if readings else ()
        self.reply_token = self._reply_token(letter.thread)

    @property
    def headline(self) -> str:
        recipient, state, name = self._recipient, self._state, self._stored.title.name
        if recipient.kind == NoticeKind.INVITATION:
            return f"{phrases.host_of(self._stored)} invites you to play {name}."
        if recipient.kind == NoticeKind.SEAT_LOST:
            return f"You missed {MISSES_THAT_RESIGN} turns in a row, so a stand-in has your seat."
        if recipient.is_awaited:
            return self._call_to_play()
        if recipient.seat is None:
            return "That invitation is no longer open."
        how = headlines.headline(self._stored, recipient.player_id).rstrip("!")
        if ruling := self._stored.ruling:
            outcome = how if self._stored.result else "The match has no result"
            done = "undone" if ruling.is_undoing else "made"
            return f"The organiser has {done} a ruling. {outcome}."
        if state.status == MatchStatus.CANCELLED:
            return "The match was called off."
        if state.is_over:
            has_left = state.misses[recipient.seat] >= MISSES_THAT_RESIGN
            why = f" You missed {MISSES_THAT_RESIGN} turns in a row, which gave up your seat."
            return f"The match is over. {how}{'!' if how == 'You won' else '.'}{why * has_left}"
        if state.status == MatchStatus.ACTIVE and recipient.seat in state.resigned:
            return "You have resigned, and a stand-in has your seat."
        if self._holds_the_turn and not state.bot_at(recipient.seat):
            return f"Your turn is not over, but others answer first. {how}."
        if recipient.kind == NoticeKind.CAN_SEND_AHEAD and not self._letter.is_answer:
            return "You can send your turn ahead."
        return f"{how}."

    def lead(self) -> Section:
        """Return the sentence that says by when a reply is wanted, if one is."""
        recipient = self._recipient
        if recipient.kind == NoticeKind.INVITATION:
            when = lapse_of(self._stored)
        elif recipient.is_awaited and recipient.seat is not None:
            when = deadline_of(self._stored, recipient.seat)
        elif self._choices:
            return Section(paragraphs=["What you send now stays secret until your turn comes."])
        else:
            return Section()
        wanted = "Confirm or choose again" if self._proposal else "Reply"
        if when is None:
            return Section(paragraphs=[f"{wanted} when you like: there is no deadline."])
        left = duration(max(1, (when - timezone.now()).total_seconds()))
        why = WHEN_ROUND_ENDS if is_round_deadline(self._stored, recipient.seat) else ""
        return Section(
            paragraphs=[f"{wanted} by {local_time(when, recipient.player)} (in {left}){why}."]
        )

    def call_to_action(self) -> Section:
        """Return the button for a proposal, an unfinished turn or a rematch, if one is fitting."""
        recipient, token = self._recipient, self.reply_token.token
        if self._proposal:
            return Section(buttons=["yes"], token=token)
        if self._asks_which or recipient.seat is None or "resign" in self._answer.extras:
            return Section()
        if recipient.has_unfinished_turn:
            return how_to_finish(recipient, recipient.seat, token)
        if self._state.result and not self._state.tournament:
            again = 'To play again with the same players, reply "rematch".'
            return Section(paragraphs=[again], buttons=["rematch"], token=token)
        return Section()

    def sections(self, *, with_picture: bool = True) -> list[Section]:
        """Return all that follows the lead: the picture and the choices first."""
        recipient, seat = self._recipient, self._recipient.seat
        if recipient.kind == NoticeKind.INVITATION:
            return [phrases.invitation_to(recipient, self.reply_token.token)]
        if seat is None:
            return []
        links = Section(links=[("See the match", link(f"/matches/{self._stored.id}/"))])
        if self._state.position is None:
            return [self._before_the_start(), links]
        match = self._match_text
        picture = self.picture() if with_picture else Section()
        happened = match.happened(self._letter.thread.untold_after or self._answer.since)
        if self._choices:
            token = self.reply_token.token
            choices = choices_section(recipient, seat, self._position, self._choices, token)
            # A question about what was meant is followed at once by its answers.
            top = [choices, picture] if self._asks_which else [picture, choices]
            top.append(happened)
        elif self._stored.ruling:
            top = [match.ruling(), match.places(), picture]
        else:
            top = [match.places(), happened, picture]
        return [
            self._warnings(seat),
            *top,
            match.said(self._letter.thread),
            Section() if self._state.is_over else match.hand(),
            match.board(),
            self._what_comes_next(seat),
            phrases.rules_of(recipient)
            if self._needs_rules() and not self._stored.ruling
            else Section(),
            links,
        ]

    def picture(self) -> Section:
        """Return the board with the choices marked. The recipient must have a seat in play."""
        return self._match_text.picture(self._choices)

    @cached_property
    def _match_text(self) -> MatchText:
        return MatchText(self._recipient, self._recipient.seat or 0)

    def _needs_rules(self) -> bool:
        """Say whether to add the rules: to the first position of a player who may be new."""
        thread = self._letter.thread
        delivered = thread.reply_tokens.filter(letters__sent_at__isnull=False, letters__fault="")
        earlier = delivered.exclude(decision="")
        player = self._recipient.player
        may_be_new = thread.by_mail_at is not None or (
            self._state.tournament and player and player.last_login is None
        )
        return bool(may_be_new) and "rules" not in self._answer.extras and not earlier

    @property
    def _holds_the_turn(self) -> bool:
        is_active = self._state.status == MatchStatus.ACTIVE
        return (
            is_active
            and self._stored.title.rules.turn_holder(self._state.position) == self._recipient.seat
        )

    def _reply_token(self, thread: Thread) -> ReplyToken:
        purpose = (
            ReplyToken.Purpose.PLAY
            if self._recipient.coming_position is None
            else ReplyToken.Purpose.AHEAD
        )
        if "resign" in self._answer.extras:
            purpose = ReplyToken.Purpose.RESIGN
        moves = [choice.moves for choice in self._choices]
        return reply_token_for(thread, self._recipient, purpose, moves, self._proposal)

    def _call_to_play(self) -> str:
        if not self._holds_the_turn:
            call = self._stored.title.words.guide.prompt(self._position, self._recipient.seat or 0)
        elif self._state.is_turn_taken:
            call = "Your turn is not over yet."
        else:
            is_again = self._letter.kind in (Letter.Kind.REMINDER, Letter.Kind.CORRECTION)
            call = "It is still your turn." if is_again else "It is your turn."
        return (
            f"Reminder: {call[0].lower()}{call[1:]}"
            if self._letter.kind == Letter.Kind.REMINDER
            else call
        )

    def _warnings(self, seat: int) -> Section:
        plan, lines = self._recipient.plan, []
        if plan.dropped:
            lines.append(f"The turn that you sent ahead no longer fitted. {plan.dropped}")
        if plan.ahead:
            lines.append(
                f"You have sent ahead: {', '.join(plan.ahead)}. Other moves replace these."
            )
        misses = self._state.misses[seat]
        if misses and not (self._state.is_over or self._state.bot_at(seat)):
            lines.append(
                f"You have missed {counted(misses, 'turn')} in a row. "
                f"Missing {MISSES_THAT_RESIGN} gives up the match."
            )
        return Section(paragraphs=lines)

    def _what_comes_next(self, seat: int) -> Section:
        if deadline_of(self._stored, seat) and not is_round_deadline(self._stored, seat):
            return Section(paragraphs=["After your deadline, a stand-in plays for you."])
        if self._recipient.is_awaited or self._state.is_over or seat in self._state.resigned:
            return Section()
        return Section(paragraphs=["We will write when it is your turn."])

    def _before_the_start(self) -> Section:
        if self._state.is_over:
            return Section(paragraphs=[History(self._stored, None).text_at(self._state.version)])
        return Section(paragraphs=["We will write when it is your turn."])
