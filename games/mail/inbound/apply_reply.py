"""Applies a reply: first its commands, then its moves."""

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


def apply_reply(incoming: IncomingReply, mail: Mail) -> IncomingReply:
    """Act on a reply, and say in its answer what was read and what came of it."""
    incoming.sender_name, incoming.entropy = mail.sender[0], mail.first("Message-ID")
    commands = commands_for(incoming)
    reply = read_reply(mail, vocabulary_for(incoming, commands))
    incoming.has_more_text = bool(reply.unread or reply.problem)
    is_digest = incoming.ticket.purpose == Ticket.Purpose.DIGEST
    if is_digest and (reply.typed or any(commands[name].is_of_match for name, _ in reply.commands)):
        incoming.answer.headline = "Nothing was done."
        incoming.tell(_FROM_A_DIGEST)
        return incoming
    # "Yes, resign" says one thing twice.
    for name, words in {(commands[n].run, w): (n, w) for n, w in reply.commands}.values():
        try:
            with transaction.atomic():
                commands[name].run(incoming, words)
            incoming.kind = (
                Letter.Kind.ANSWER if incoming.kind == Letter.Kind.CORRECTION else incoming.kind
            )
        except Refusal as refusal:
            incoming.tell(f"{quoted(f'{name} {words}')} was not done. {refusal.detail}")
        incoming.reload()
    if reply.typed or reply.problem:
        _move(incoming, reply)
        if reply.unread and not reply.problem:
            incoming.tell(f"We stopped reading at {quoted(reply.unread)}, which is not a move.")
    elif reply.is_empty:
        _explain_silence(incoming, reply)
    return incoming


def vocabulary_for(incoming: IncomingReply, commands: Mapping[str, Command]) -> Vocabulary:
    title, state = incoming.recipient.stored.title, incoming.recipient.stored.state
    position = state.position or title.rules.initial_position(len(state.seats), state.options)
    return Vocabulary(
        verbs=title.words.guide.verbs,
        read_move=lambda text: title.words.read_move(position, text),
        choices=incoming.ticket.choices,
        commands={name: command.takes for name, command in commands.items()},
        closing=title.words.guide.closing_move,
        names=typed_words(f"{incoming.sender_name} {incoming.recipient.player or ''}"),
    )


def _move(incoming: IncomingReply, reply: Reply) -> None:
    try:
        if not _is_current(incoming):
            raise Conflict("stale_decision", _LATE)
        if reply.problem:
            raise UnreadableMove(reply.problem)
        if incoming.ticket.purpose == Ticket.Purpose.AHEAD:
            _send_ahead(incoming, reply.moves)
        else:
            _play(incoming, reply.moves)
    except Refusal as refusal:
        incoming.answer.headline = _NOTHING_PLAYED
        incoming.kind = (
            Letter.Kind.CORRECTION if incoming.kind == Letter.Kind.ANSWER else incoming.kind
        )
        incoming.tell(f"We read: {', '.join(map(quoted, reply.typed)) or 'no move'}.")
        incoming.tell(_LATE if refusal.code == "stale_decision" else refusal.detail)


def _is_current(incoming: IncomingReply) -> bool:
    """Say whether the ticket is still good for a move. The write checks a decision again."""
    ticket, state, seat = incoming.ticket, incoming.recipient.stored.state, incoming.recipient.seat
    if seat is None or state.position is None:
        return True
    if ticket.purpose != Ticket.Purpose.AHEAD:
        return ticket.decision == state.decision(seat)
    since = Event.objects.filter(match_id=incoming.match_id, seq__gt=ticket.version, seat=seat)
    return not since.filter(type__in=("move.played", "turn.timed-out")).exists()


def _play(incoming: IncomingReply, moves: list[str]) -> None:
    before = incoming.recipient.stored.state.version
    _, played = moving.play_moves(
        incoming.match_id, incoming.player, moves=moves, decision=incoming.ticket.decision
    )
    incoming.answer.since = before
    incoming.tell(f"You played: {', '.join(played.played)}.")
    if left := played.unplayed:
        incoming.tell(f"Not played: {', '.join(left.moves)}. {left.detail}")
    incoming.note_play_by_mail()


def _send_ahead(incoming: IncomingReply, moves: list[str]) -> None:
    before = incoming.recipient.stored.state.version
    stored = planning.send_ahead(incoming.match_id, incoming.player, moves)
    sent = planning.ahead_of(stored, incoming.player.pk)
    if stored.state.version > before:
        incoming.answer.since = incoming.ticket.version
        incoming.tell(f"Your turn had already come, so we went on to play: {', '.join(moves)}.")
        incoming.note_play_by_mail()
    elif sent.dropped:
        incoming.answer.headline = _NOTHING_PLAYED
    else:
        incoming.answer.headline = "Your turn is sent ahead."
        if sent.warning:
            incoming.tell(f"As the match stands now, it would be dropped. {sent.warning}")
        incoming.note_play_by_mail()
        # No decision was spent, so a responder could do this for ever.
        incoming.kind = Letter.Kind.ANSWER


def _explain_silence(incoming: IncomingReply, reply: Reply) -> None:
    incoming.answer.headline = "We found no move or command."
    if reply.greeting:
        incoming.tell(f"Your reply began: {quoted(reply.greeting[0])}.")
    incoming.tell("Type yours at the very top of the reply, on a line of its own.")
