"""The part of a notice that offers a seat its numbered choices and its other moves."""

from collections.abc import Sequence

from games.engine.contract.chance import KeyedChance
from games.engine.contract.whole_turns import TurnChoice
from games.engine.refusals import IllegalMove
from games.engine.words.english import listed, quoted
from games.engine.words.turn_choices import summarize_moves
from games.mail.composing.parts import Section
from games.matches.play.planning import orders_of
from games.notices.recipient import Recipient


def choices_section(
    recipient: Recipient, seat: int, position: object, choices: Sequence[TurnChoice], token: str
) -> Section:
    """Return the choices, and below them how to play anything else that is legal in `position`."""
    title = recipient.stored.title
    is_own_turn = title.rules.turn_holder(position) == seat
    example = ", ".join(choices[0].moves)
    how = [f"Reply with a number, or in your own words. For example: {example}"]
    legal = title.rules.legal(position, seat)
    if {(move,) for move in legal} - {choice.moves for choice in choices}:
        how.append(f"Your next move can be any of these: {'; '.join(summarize_moves(legal))}.")
    if is_own_turn and (closing := title.words.guide.closing_move):
        if any(closing in choice.moves for choice in choices):
            how.append(f'A turn in your own words goes on until you write "{closing}".')
    elif not is_own_turn:
        how += _standing_orders(recipient)
    return Section("Your choices", choices=choices, closing=how, token=token)


def how_to_finish(recipient: Recipient, seat: int, token: str) -> Section:
    """Return the button that closes an unfinished turn, or else what must be done first."""
    title, position = recipient.stored.title, recipient.stored.state.position
    closing = title.words.guide.closing_move or ""
    try:
        # Not the match's own chance, and nothing that it decides is looked at.
        title.rules.decide(position, seat, closing, KeyedChance(b"", "", 0))
    except IllegalMove as refusal:
        return Section(paragraphs=[f"You cannot finish your turn just yet. {refusal.detail}"])
    how = f'The others are waiting. If you have nothing more to play, reply "{closing}".'
    return Section(paragraphs=[how], buttons=[closing], token=token)


def _standing_orders(recipient: Recipient) -> list[str]:
    stored, lines = recipient.stored, []
    for name, chosen in orders_of(stored, recipient.player_id or 0).items():
        meanings = stored.title.rules.orders[name].choices
        others = listed((quoted(f"{name} {one}") for one in meanings if one != chosen), "or")
        lines.append(f'Your standing order: "{meanings[chosen]}" Or reply {others}.')
    return lines
