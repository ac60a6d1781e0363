"""What a mail says about one match: an invitation, a turn, the wait for one, or the end."""

from django.utils import timezone

from games.engine.contract.statuses import MatchStatus
from games.engine.match.leaving import MISSES_THAT_RESIGN
from games.engine.words.english import counted, listed, quoted, span
from games.mail.addresses import link
from games.mail.composing import phrases
from games.mail.composing.choices import Menu, menu
from games.mail.composing.match_text import MatchText
from games.mail.composing.parts import Answer, Choice, Section
from games.mail.models import Letter, Thread, Ticket
from games.mail.reply_tokens import ticket_for
from games.matches.play.planning import orders_of
from games.matches.reading import headlines
from games.matches.reading.for_viewer import deadline_of
from games.matches.reading.history import History
from games.notices.kinds import NoticeKind
from games.notices.recipient import Recipient
from games.notices.wording import local_time


class NoticeText:
    """The headline and sections for one reader, and the ticket for a reply."""

    def __init__(self, letter: Letter, reader: Recipient, answer: Answer) -> None:
        self._letter, self._reader, self._answer = letter, reader, answer
        self._stored, self._state = reader.stored, reader.stored.state
        table = self._state.position if reader.is_awaited else reader.coming_table
        seat = reader.seat
        self._menu = (
            None if table is None or seat is None else menu(self._stored.title, table, seat)
        )
        is_current = (
            self._menu and seat is not None and self._state.decision(seat) == answer.decision
        )
        self._readings = answer.readings if is_current else []
        if len(self._readings) > 1:
            numbered = enumerate(self._readings, start=1)
            choices = [Choice(n, ", ".join(one.moves), one.text) for n, one in numbered]
            self._menu = Menu(choices, [], choices[0].move)
        self.ticket = self._ticket(letter.thread)

    @property
    def headline(self) -> str:
        reader, state, name = self._reader, self._state, self._stored.title.name
        if reader.kind == NoticeKind.INVITATION:
            return f"{phrases.host_of(self._stored)} invites you to play {name}."
        if reader.kind == NoticeKind.SEAT_LOST:
            return f"You missed {MISSES_THAT_RESIGN} turns in a row, so a stand-in has your seat."
        if reader.is_awaited:
            return self._call_to_play()
        if reader.seat is None:
            return "That invitation is no longer open."
        if state.status == MatchStatus.CANCELLED:
            return "The match was called off."
        how = headlines.headline(self._stored, reader.player_id).rstrip("!")
        if state.is_over:
            has_left = state.misses[reader.seat] >= MISSES_THAT_RESIGN
            why = f" You missed {MISSES_THAT_RESIGN} turns in a row, which gave up your seat."
            return f"The match is over. {how}{'!' if how == 'You won' else '.'}{why * has_left}"
        if state.status == MatchStatus.ACTIVE and reader.seat in state.resigned:
            return "You have resigned, and a stand-in has your seat."
        if self._holds_the_turn and not state.bot_at(reader.seat):
            return f"Your turn is not over, but others answer first. {how}."
        if reader.kind == NoticeKind.CAN_SEND_AHEAD and not self._letter.is_answer:
            return "You can send your turn ahead."
        return f"{how}."

    def sections(self, *, with_picture: bool = True) -> list[Section]:
        reader, seat = self._reader, self._reader.seat
        if reader.kind == NoticeKind.INVITATION:
            return [phrases.invitation_to(reader, self.ticket.token)]
        if seat is None:
            return []
        links = Section(links=[("See the match", link(f"/matches/{self._stored.id}/"))])
        if self._state.position is None:
            return [self._before_the_start(), links]
        position = MatchText(reader, seat)
        return [
            self._time_and_plans(seat),
            position.places(),
            position.happened(self._answer.since),
            position.said(self._letter.thread),
            position.board(with_picture=with_picture),
            Section() if self._state.is_over else position.hand(),
            self._choices(self._menu, seat) if self._menu else Section(),
            phrases.rules_of(reader) if self._needs_rules() else Section(),
            links,
        ]

    def _needs_rules(self) -> bool:
        """Say whether to add the rules: to the first position of a player who may be new."""
        thread = self._letter.thread
        delivered = thread.tickets.filter(letters__sent_at__isnull=False, letters__fault="")
        earlier = delivered.exclude(decision="")
        player = self._reader.player
        may_be_new = thread.by_mail_at is not None or (
            self._state.tournament and player and player.last_login is None
        )
        return bool(may_be_new) and "rules" not in self._answer.extras and not earlier

    @property
    def _holds_the_turn(self) -> bool:
        is_active = self._state.status == MatchStatus.ACTIVE
        return (
            is_active
            and self._stored.title.rules.turn_holder(self._state.position) == self._reader.seat
        )

    def _ticket(self, thread: Thread) -> Ticket:
        purpose = Ticket.Purpose.PLAY if self._reader.coming_table is None else Ticket.Purpose.AHEAD
        if "resign" in self._answer.extras:
            purpose = Ticket.Purpose.RESIGN
        moves = [choice.move.split(", ") for choice in self._menu.choices] if self._menu else []
        proposal = self._readings[0].moves if len(self._readings) == 1 else ()
        return ticket_for(thread, self._reader, purpose, moves, proposal)

    def _call_to_play(self) -> str:
        if not self._holds_the_turn:
            prompt = self._stored.title.words.guide.prompt(
                self._state.position, self._reader.seat or 0
            )
            call = f"The others are waiting for your answer. {prompt}"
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

    def _time_and_plans(self, seat: int) -> Section:
        stored, plan, lines = self._stored, self._reader.plan, []
        if plan.dropped:
            lines.append(f"The turn that you sent ahead no longer fitted. {plan.dropped}")
        if plan.ahead:
            lines.append(
                f"You have sent ahead: {', '.join(plan.ahead)}. Other moves replace these."
            )
        if deadline := deadline_of(stored, seat):
            when = local_time(deadline, self._reader.player)
            left = span(max(1, (deadline - timezone.now()).total_seconds()))
            lines.append(
                f"Your deadline is {when} ({left} from now). After that a stand-in plays for you."
            )
        misses = self._state.misses[seat]
        if misses and not (self._state.is_over or self._state.bot_at(seat)):
            lines.append(
                f"You have missed {counted(misses, 'turn')} in a row. "
                f"Missing {MISSES_THAT_RESIGN} gives up the match."
            )
        if not (self._reader.is_awaited or self._state.is_over or seat in self._state.resigned):
            lines.append("We will write when it is your turn.")
        return Section(paragraphs=lines)

    def _choices(self, offered: Menu, seat: int) -> Section:
        title, is_now = self._stored.title, self._reader.is_awaited
        how = [f"Reply with a number or with the words. For example: {offered.example}"]
        if (closing := title.words.guide.closing_move) and (self._holds_the_turn or not is_now):
            how.append(f'Your turn goes on until you write "{closing}".')
        if not is_now:
            how.insert(
                0, "Moves that you send now stay secret, and are played when your turn comes."
            )
        tips = []
        if is_now and not self._holds_the_turn and self._reader.player:
            for name, choice in orders_of(self._stored, self._reader.player.pk).items():
                order = title.rules.orders[name]
                others = listed(
                    (quoted(f"{name} {one}") for one in order.choices if one != choice), "or"
                )
                tips.append(f'Your standing order: "{order.choices[choice]}" Or reply {others}.')
        return Section(
            "Your choices" if is_now else "Your choices, if you send your turn ahead",
            how,
            offered.choices,
            closing=[*(f"Or write {summary}." for summary in offered.summaries), *tips],
            token=self.ticket.token,
        )

    def _before_the_start(self) -> Section:
        if self._state.is_over:
            return Section(paragraphs=[History(self._stored, None).text_at(self._state.version)])
        return Section(paragraphs=["We will write when it is your turn."])
