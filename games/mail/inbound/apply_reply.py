"""Doing what a reply asks: its commands, and then its moves."""

from collections.abc import Mapping

from django.db import transaction

from games.engine.refusals import Conflict, Refusal, UnreadableMove
from games.engine.words.english import quoted, typed_words
from games.mail.inbound.commands import Command, commands_for
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import Letter, Ticket
from games.mail.parsing.mime import Mail
from games.mail.parsing.reply import read_reply
from games.mail.parsing.vocabulary import Reply, Vocabulary
from games.matches.models import Event
from games.matches.play import moving, planning

_NOTHING_PLAYED = "Nothing was played."
_LATE = "That reply was to an earlier mail, and the match has moved on. This is how it stands now."
_FROM_A_DIGEST = (
    "That was a reply to a digest of several matches, so we could not tell which you meant. "
    "Reply to this mail for this match."
)


def apply_reply(visit: IncomingReply, mail: Mail) -> IncomingReply:
    """Act on a reply, and say in the visit's answer what was read and what came of it."""
    visit.sender_name, visit.entropy = mail.sender[0], mail.first("Message-ID")
    commands = commands_for(visit)
    reply = read_reply(mail, vocabulary_for(visit, commands))
    visit.says_more = bool(reply.unread or reply.problem)
    is_digest = visit.ticket.purpose == Ticket.Purpose.DIGEST
    if is_digest and (reply.typed or any(commands[name].is_of_match for name, _ in reply.commands)):
        visit.answer.headline = "Nothing was done."
        visit.tell(_FROM_A_DIGEST)
        return visit
    # "Yes, resign" says one thing twice.
    for name, words in {(commands[n].run, w): (n, w) for n, w in reply.commands}.values():
        try:
            with transaction.atomic():
                commands[name].run(visit, words)
            visit.kind = Letter.Kind.ANSWER if visit.kind == Letter.Kind.CORRECTION else visit.kind
        except Refusal as refusal:
            visit.tell(f"{quoted(f'{name} {words}')} was not done. {refusal.detail}")
        visit.read_again()
    if reply.typed or reply.problem:
        _move(visit, reply)
        if reply.unread and not reply.problem:
            visit.tell(f"We stopped reading at {quoted(reply.unread)}, which is not a move.")
    elif reply.is_empty:
        _explain_silence(visit, reply)
    return visit


def vocabulary_for(visit: IncomingReply, commands: Mapping[str, Command]) -> Vocabulary:
    title, state = visit.reader.stored.title, visit.reader.stored.state
    table = state.position or title.rules.initial_position(len(state.seats), state.options)
    return Vocabulary(
        verbs=title.words.guide.verbs,
        read_move=lambda text: title.words.read_move(table, text),
        choices=visit.ticket.choices,
        commands={name: command.takes for name, command in commands.items()},
        closing=title.words.guide.closing_move,
        names=typed_words(f"{visit.sender_name} {visit.reader.player or ''}"),
    )


def _move(visit: IncomingReply, reply: Reply) -> None:
    try:
        if not _is_current(visit):
            raise Conflict("stale_decision", _LATE)
        if reply.problem:
            raise UnreadableMove(reply.problem)
        if visit.ticket.purpose == Ticket.Purpose.AHEAD:
            _send_ahead(visit, reply.moves)
        else:
            _play(visit, reply.moves)
    except Refusal as refusal:
        visit.answer.headline = _NOTHING_PLAYED
        visit.kind = Letter.Kind.CORRECTION if visit.kind == Letter.Kind.ANSWER else visit.kind
        visit.tell(f"We read: {', '.join(map(quoted, reply.typed)) or 'no move'}.")
        visit.tell(_LATE if refusal.code == "stale_decision" else refusal.detail)


def _is_current(visit: IncomingReply) -> bool:
    """Say whether the ticket is still good for a move. The write checks a decision again."""
    ticket, state, seat = visit.ticket, visit.reader.stored.state, visit.reader.seat
    if seat is None or state.position is None:
        return True
    if ticket.purpose != Ticket.Purpose.AHEAD:
        return ticket.decision == state.decision(seat)
    since = Event.objects.filter(match_id=visit.match_id, seq__gt=ticket.version, seat=seat)
    return not since.filter(type__in=("move.played", "turn.timed-out")).exists()


def _play(visit: IncomingReply, moves: list[str]) -> None:
    before = visit.reader.stored.state.version
    _, played = moving.play_moves(
        visit.match_id, visit.player, moves=moves, decision=visit.ticket.decision
    )
    visit.answer.since = before
    visit.tell(f"You played: {', '.join(played.played)}.")
    if left := played.unplayed:
        visit.tell(f"Not played: {', '.join(left.moves)}. {left.detail}")
    visit.note_play_by_mail()


def _send_ahead(visit: IncomingReply, moves: list[str]) -> None:
    before = visit.reader.stored.state.version
    stored = planning.send_ahead(visit.match_id, visit.player, moves)
    sent = planning.ahead_of(stored, visit.player.pk)
    if stored.state.version > before:
        visit.answer.since = visit.ticket.version
        visit.tell(f"Your turn had already come, so we went on to play: {', '.join(moves)}.")
        visit.note_play_by_mail()
    elif sent.dropped:
        visit.answer.headline = _NOTHING_PLAYED
    else:
        visit.answer.headline = "Your turn is sent ahead."
        if sent.warning:
            visit.tell(f"As the table stands now, it would be dropped. {sent.warning}")
        visit.note_play_by_mail()
        # No decision was spent, so a responder could do this for ever.
        visit.kind = Letter.Kind.ANSWER


def _explain_silence(visit: IncomingReply, reply: Reply) -> None:
    visit.answer.headline = "We found no move or command."
    if reply.greeting:
        visit.tell(f"Your reply began: {quoted(reply.greeting[0])}.")
    visit.tell("Type yours at the very top of the reply, on a line of its own.")
