"""Proposing the match that a mail asks for, and setting it up once its player says "yes"."""

from django.utils import timezone

from accounts.addresses import read_address
from accounts.models import Player
from accounts.players import addresses_of, find_player
from games.engine.contract.title import AnyTitle
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import counted, duration, listed, quoted
from games.mail.composing.phrases import new_match_example
from games.mail.models import ReplyToken
from games.mail.parsing.mime import same_address
from games.mail.parsing.requests import WRITER, Request, read_players
from games.mail.proposed_match import ProposedMatch
from games.mail.reply_tokens import NEW_MATCH_LASTS
from games.matches.play import seating
from games.matches.reading.selectors import usual_level
from games.matches.store.stored_match import StoredMatch
from games.titles import TITLES, find_title
from games.variants.selectors import find_variant


def propose(request: Request, player: Player) -> list[str]:
    """Return the `ProposedMatch` as it is kept, and change nothing. Raises `BadInput`."""
    if not request.subject:
        names = listed((title.name for title in TITLES.values()), "or")
        raise BadInput(f"Say which game you would like: {names}.")
    title = find_title(request.subject)
    level = usual_level(player.pk, title.slug)
    named = read_players(request.players, lambda name: find_player(name) is not None, level)
    variant = find_variant(title, request.variant) if request.variant else None
    seats = []
    for text in named:
        if (listed_variant := title.built_in_variant(text)) and not find_player(text):
            variant = listed_variant
        else:
            seats.append(_seat(text, player))
    if player.username not in seats:
        seats.insert(0, player.username)
    _check_count(title, len(seats))
    people = [seat for seat in seats if not seat.startswith("bot:")]
    if twice := next((seat for seat in people if people.count(seat) > 1), None):
        raise BadInput(f"You named {quoted(twice)} twice. Each player takes one seat.")
    return ProposedMatch(title, variant, seats).kept


def confirm(reply_token: ReplyToken, player: Player, variant: str | None = None) -> StoredMatch:
    """Set up the match that a token's mail proposed, inside a transaction. Raises a `Refusal`.

    `variant` replaces the one that was proposed.
    """
    settle(reply_token)
    if timezone.now() >= reply_token.created_at + NEW_MATCH_LASTS:
        lasts = duration(NEW_MATCH_LASTS.total_seconds())
        raise Conflict(
            "expired", f"That proposal held for {lasts}. Please ask for the match again."
        )
    match = ProposedMatch.read(reply_token.choices)
    variant = variant or (match.variant.id if match.variant else None)
    return seating.create_match(player, game=match.title.slug, seats=match.seats, variant=variant)


def settle(reply_token: ReplyToken) -> None:
    """Use a proposal up. Raises `Conflict` if it has been answered before."""
    unused = ReplyToken.objects.filter(id=reply_token.pk, used_at=None)
    if not unused.update(used_at=timezone.now()):
        raise Conflict("answered", "You have already answered that proposal.")


def _seat(text: str, writer: Player) -> str:
    """A seat as REST takes it. Another's address stays an address, whoever has it."""
    if text == WRITER:
        return writer.username
    if "@" in text:
        address = read_address(text)
        is_own = any(same_address(address, own) for own in addresses_of(writer.pk))
        return writer.username if is_own else address
    if text.startswith("bot:"):
        return text
    if player := find_player(text):
        return player.username
    raise BadInput(
        f"There is no player {quoted(text)}. Check the spelling, or give their mail address."
    )


def _check_count(title: AnyTitle, count: int) -> None:
    if count in title.seat_counts:
        return
    takes = f"{title.name} takes {listed(title.seat_counts, 'or')} players"
    if (short := min(title.seat_counts) - count) > 0:
        raise BadInput(
            f"{takes}, so you need {counted(short, 'more player')}. "
            f'For example: "{new_match_example(title)}".'
        )
    raise BadInput(f"{takes}, and with you that would be {count}.")
