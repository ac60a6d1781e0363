"""Warnings before a move that throws the match, or a card, away."""

from games.titles.white_whale.rules.cards import NAMES, throw_damage
from games.titles.white_whale.rules.events import Winner
from games.titles.white_whale.rules.legality import legal, waiting_on
from games.titles.white_whale.rules.position import WHALE, Position
from games.titles.white_whale.words.choices.trial import Trial
from games.titles.white_whale.words.previews.prospects import keen_eye_gain, sprints_to_safety


def warning(position: Position, seat: int, move: str) -> str:
    """Say why the seat may regret a legal move. The rules are asked how the move would end."""
    trial = Trial(position, seat)
    if move == "end":
        return _before_ending(trial)
    if seat == WHALE:
        return _for_the_whale(trial.play(move))
    if move == "keen-eye" and not keen_eye_gain(position, seat):
        why = "cannot reach it this turn" if "harpoon" in trial.hand else "have no Harpoon"
        return f"This gains nothing: you can already see where the Whale is, and you {why}."
    if not position.attack:
        return ""
    after = trial.play(move)
    is_in_vain = move != "brace" and sprints_to_safety(after.position, seat) is None
    in_vain = "You could not get out of reach from there, so you would still lose 1 crew."
    return _for_a_boat(after) or (in_vain if is_in_vain else "")


def _before_ending(trial: Trial) -> str:
    position = trial.position
    if trial.seat == WHALE:
        is_last = position.round >= position.round_limit
        return "This is the last round, so ending your turn draws the match." if is_last else ""
    for card in ("harpoon", "rope"):
        if trial.allows(card):
            damage = throw_damage(card, trial.at, position.whale.at)
            return f"You have not thrown your {NAMES[card]}, which would do {damage} damage."
    return ""


def _for_the_whale(after: Trial) -> str:
    # The trial has every boat brace, which is the best that the Whale can hope for.
    toll = "Attacking while roped costs your last hit point"
    if after.position.winner == Winner.BOATS:
        return f"{toll}, so you would lose the match."
    if after.position.winner == Winner.NOBODY and after.can_be_dodged:
        return f"{toll}. You would draw the match, or lose it if a boat dodges."
    if after.position.winner == Winner.NOBODY:
        return f"{toll}, so the match would be a draw."
    return ""


def _for_a_boat(after: Trial) -> str:
    if (winner := _best_ending(after)) in (None, Winner.BOATS):
        return ""
    ending = "you would lose the match" if winner == Winner.WHALE else "the match would be a draw"
    if after.position.attack and set(after.position.attack.waiting_on) - {after.seat}:
        return f"Unless another boat dodges, every boat would be empty and {ending}."
    return f"Every boat would be empty, so {ending}."


def _best_ending(trial: Trial) -> Winner | None:
    """How the attack ends if this boat dodges when it can, and the others brace."""
    position = trial.position
    while position.attack:
        position = Trial(position, position.attack.waiting_on[0]).play("brace").position
    if position.winner and trial.position.attack and trial.seat in waiting_on(trial.position):
        for move in legal(trial.position, trial.seat):
            if move != "brace" and (ending := _best_ending(trial.play(move))) != position.winner:
                return ending
    return position.winner
