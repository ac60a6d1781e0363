"""Applies a reply: first its commands, then its moves."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from games.engine.match.state import waiting_on
from games.engine.refusals import Conflict, Refusal, UnreadableMove
from games.engine.words.english import quoted, typed_words
from games.mail.composing.parts import Reading
from games.mail.inbound.commands import Command, commands_for
from games.mail.inbound.incoming_reply import IncomingReply
from games.mail.models import Letter, ReplyToken
from games.mail.parsing.context import Moves, Reply, ReplyContext, SeatContext
from games.mail.parsing.grammar.trials import describe
from games.mail.parsing.mime import Mail
from games.mail.parsing.reply import read_reply
from games.mail.reply_tokens import choices_of, proposal_of
from games.matches.models import Event
from games.matches.play import moving, planning
from games.matches.reading.seat_names import plain_names

_NOTHING_PLAYED = "Nothing was played."
_LATE = "That reply was to an earlier mail, and the match has moved on. This is how it stands now."
_OTHERS_ANSWER = (
    "Others answer that first, so your turn pauses before {}. "
    "If you have a choice left after that, we will write."
)
_FROM_A_DIGEST = (
    "That was a reply to a digest of several matches, so we could not tell which you meant. "
    "Reply to this mail for this match."
)


def apply_reply(incoming: IncomingReply, mail: Mail) -> IncomingReply:
    """Act on a reply, and say in its answer what was read and what came of it."""
    incoming.sender_name, incoming.entropy = mail.sender[0], mail.first("Message-ID")
    commands = commands_for(incoming)
    context = context_for(incoming, commands)
    reply = read_reply(mail, context)
    incoming.has_more_text = reply.has_more_text
    is_digest = incoming.reply_token.purpose == ReplyToken.Purpose.DIGEST
    if is_digest and (
        reply.is_about_a_move or any(commands[name].is_of_match for name, _ in reply.commands)
    ):
        incoming.answer.headline = "Nothing was done."
        incoming.tell(_FROM_A_DIGEST)
        return incoming
    is_routine = all(commands[name].is_routine for name, _ in reply.commands)
    # "Yes, resign" says one thing twice.
    for name, words in {(commands[n].run, w): (n, w) for n, w in reply.commands}.values():
        try:
            with transaction.atomic():
                commands[name].run(incoming, words)
            incoming.kind = (
                Letter.Kind.ANSWER if incoming.kind == Letter.Kind.CORRECTION else incoming.kind
            )
        except Refusal as refusal:
            is_routine = False
            incoming.tell(f"{quoted(f'{name} {words}')} was not done. {refusal.detail}")
        incoming.reload()
    if incoming.rematch_thread:
        # The match that was answered is over, so the rest of the reply is only talk of it.
        return incoming
    if reply.is_about_a_move and context.decision:
        _move(incoming, reply, context.decision)
        incoming.answer.is_routine &= is_routine
    elif reply.problem:
        incoming.answer.headline = incoming.answer.headline or "Nothing was done."
        incoming.tell(reply.problem)
    elif reply.is_empty:
        _explain_silence(incoming, reply)
    return incoming


def context_for(incoming: IncomingReply, commands: Mapping[str, Command]) -> ReplyContext:
    """What a reply is read against: its commands, the seat's position and the mail's choices."""
    recipient, reply_token = incoming.recipient, incoming.reply_token
    title, state = recipient.stored.title, recipient.stored.state
    is_ahead = reply_token.purpose == ReplyToken.Purpose.AHEAD
    position = (recipient.coming_position if is_ahead else None) or state.position
    decision = None
    if recipient.seat is not None and position is not None:
        names, choices = plain_names(recipient.stored), choices_of(reply_token)
        proposal = proposal_of(reply_token)
        decision = SeatContext(
            title, position, recipient.seat, names, choices, proposal, is_ahead, state.options
        )
    return ReplyContext(
        commands={name: command.takes for name, command in commands.items()},
        decision=decision,
        own_names=typed_words(f"{incoming.sender_name} {recipient.player or ''}"),
    )


def _move(incoming: IncomingReply, reply: Reply, decision: SeatContext) -> None:
    try:
        if not _is_current(incoming):
            raise Conflict("stale_decision", _LATE)
        if not reply.moves:
            raise UnreadableMove(reply.problem)
        if incoming.reply_token.purpose == ReplyToken.Purpose.AHEAD:
            _send_ahead(incoming, reply.moves)
        else:
            _play(incoming, reply.moves)
    except Refusal as refusal:
        incoming.answer.headline = _NOTHING_PLAYED
        if incoming.kind == Letter.Kind.ANSWER:
            incoming.kind = Letter.Kind.CORRECTION
        incoming.tell(f"We read: {', '.join(map(quoted, reply.typed)) or 'no move'}.")
        incoming.tell(_LATE if refusal.code == "stale_decision" else refusal.detail)
        # There "yes" already answers another question.
        if refusal.code != "stale_decision" and "resign" not in incoming.answer.extras:
            _propose(incoming, reply.readings, decision)


def _propose(incoming: IncomingReply, readings: Sequence[Moves], decision: SeatContext) -> None:
    """Put what may have been meant to the player: one reading to confirm, or several to pick."""
    if not readings:
        return
    state = incoming.recipient.stored.state
    incoming.answer.readings = [Reading(moves, describe(moves, decision)) for moves in readings]
    incoming.answer.decision = state.decision(decision.seat)
    if len(readings) == 1:
        incoming.tell(
            f'Did you mean "{", ".join(readings[0])}"? {incoming.answer.readings[0].text}.'
        )
        incoming.tell('To play that, reply to this mail with "yes".')
    else:
        incoming.tell("The choices below are what it could mean. Reply with the number of one.")


def _is_current(incoming: IncomingReply) -> bool:
    """Say whether the reply token is still good for a move. The write checks a decision again."""
    reply_token, state, seat = (
        incoming.reply_token,
        incoming.recipient.stored.state,
        incoming.recipient.seat,
    )
    if seat is None or state.position is None:
        return True
    if reply_token.purpose != ReplyToken.Purpose.AHEAD:
        return reply_token.decision == state.decision(seat)
    since = Event.objects.filter(match_id=incoming.match_id, seq__gt=reply_token.version, seat=seat)
    return not since.filter(type__in=("move.played", "turn.timed-out")).exists()


def _play(incoming: IncomingReply, moves: list[str]) -> None:
    before = incoming.recipient.stored.state.version
    stored, played = moving.play_moves(
        incoming.match_id, incoming.player, moves=moves, decision=incoming.reply_token.decision
    )
    incoming.answer.since, incoming.answer.is_routine = before, not played.unplayed
    _accept_questions(incoming.reply_token)
    incoming.tell(f"You played: {', '.join(played.played)}.")
    holder = stored.title.rules.turn_holder(stored.state.position)
    waiting = waiting_on(stored.title, stored.state)
    if played.unplayed and waiting and holder == incoming.recipient.seat and holder not in waiting:
        incoming.tell(_OTHERS_ANSWER.format(quoted(played.unplayed.moves[0])))
        # One of our own choices went as far as it could, and a notice follows if more is needed.
        incoming.answer.is_routine = tuple(moves) in choices_of(incoming.reply_token)
    elif left := played.unplayed:
        incoming.tell(f"Not played: {', '.join(left.moves)}. {left.detail}")
    incoming.note_play_by_mail()


def _accept_questions(reply_token: ReplyToken) -> None:
    """Take the proposals that led to a move off the cap on corrections: no responder moves."""
    asked = reply_token.letters.filter(kind=Letter.Kind.CORRECTION)
    Letter.rows([one for one in asked if one.read_answer().readings]).update(is_accepted=True)


def _send_ahead(incoming: IncomingReply, moves: list[str]) -> None:
    before = incoming.recipient.stored.state.version
    stored = planning.send_ahead(incoming.match_id, incoming.player, moves)
    sent = planning.ahead_of(stored, incoming.player.pk)
    if stored.state.version > before:
        incoming.answer.since = incoming.reply_token.version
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
    if reply.first_line:
        incoming.tell(f"Your reply began: {quoted(reply.first_line)}.")
    incoming.tell("Type yours at the very top of the reply, on a line of its own.")
