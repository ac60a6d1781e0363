"""Removing an entrant from a tournament that has not begun."""

from django.db.models import Value
from django.db.models.functions import Replace

from accounts.models import Player
from games.engine.refusals import Conflict
from games.tournaments.models import Entrant, Tournament
from games.tournaments.running import announcing
from games.tournaments.running.audit_trail import (
    entrant_placeholder,
    log_action,
    removed_placeholder,
)
from games.tournaments.running.drafts import drafts_of
from games.tournaments.running.locking import locked_entrant


def remove(entrant: Entrant, by: Player) -> bool:
    """Take an entrant off the list, and say whether that discarded a draft. Raises a `Refusal`."""
    tournament = entrant.tournament
    with locked_entrant(entrant):
        if tournament.status != Tournament.Status.OPEN:
            raise Conflict("not_open", f"The tournament has begun. Withdraw {entrant} instead.")
        announcing.announce_removal(entrant)
        removed = tournament.removed_entrants.create(
            name=entrant.name, player=entrant.player, address=entrant.address
        )
        old, new = entrant_placeholder(entrant), removed_placeholder(removed)
        mentions = tournament.acts.filter(text__contains=old)
        mentions.update(text=Replace("text", Value(old), Value(new)))
        drawn = (seats for draft in drafts_of(tournament) for seats in draft.seating)
        if was_drawn := any(entrant.pk in seats for seats in drawn):
            tournament.rounds.all().delete()
        log_action(tournament, by, f"Removed {new}{', and discarded the draft' * was_drawn}.")
        tournament.entrants.filter(pk=entrant.pk).delete()
        return was_drawn
