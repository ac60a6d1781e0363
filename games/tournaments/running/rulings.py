"""Rulings. Each is a new record with a reason, and those whom it affects are told."""

from collections.abc import Sequence
from decimal import Decimal

from accounts.models import Player
from games.engine.match.ranking import outcome_of
from games.engine.refusals import BadInput, Conflict
from games.engine.words.english import listed
from games.matches.play import refereeing
from games.tournaments.models import Entrant, Ruling, Table, Tournament
from games.tournaments.ratings import updating
from games.tournaments.reading.results import FILLER, rulings_in_force
from games.tournaments.running import announcing, club_posts, entries, knockouts, ruled_matches
from games.tournaments.running.audit_trail import entrant_placeholder, log_action
from games.tournaments.running.drafts import mark_drafts_stale
from games.tournaments.running.locking import locked
from games.tournaments.scoring import points_in_words

MAX_REASON, MAX_PENALTY = 500, 100
Kind = Ruling.Kind


def rule_result(table: Table, places: Sequence[int], reason: str, by: Player) -> None:
    """Set a table's places. If its match is running, an event ends it."""
    count, tournament = len(table.seats), table.round.tournament
    if len(places) != count or not all(1 <= place <= count for place in places):
        raise BadInput(f"Give each of the {count} seats a place from 1 to {count}.")
    if table.match_id is None:
        raise Conflict("not_started", "That match is just being set up. Try again in a moment.")
    with locked(tournament), knockouts.keeping_the_bracket(tournament, table.round.number):
        outcome = outcome_of(places)
        _record(tournament, Kind.RESULT, reason, by, table=table, places=outcome.places)
        refereeing.end_by_ruling(table.match_id, outcome)
        _apply_to(table.match_id)
        club_posts.post_ruled_result(table, tournament)


def penalise(entrant: Entrant, points: Decimal, reason: str, by: Player) -> None:
    """Take points away from an entrant. Raises a `Refusal`."""
    if not 0 < points <= MAX_PENALTY:
        raise BadInput(f"A penalty takes away more than 0 points, and {MAX_PENALTY} at most.")
    with locked(entrant.tournament):
        _record(entrant.tournament, Kind.PENALTY, reason, by, entrant=entrant, points=points)


def disqualify(entrant: Entrant, reason: str, by: Player) -> None:
    """Resign an entrant's matches, leave them out of later rounds, and rank them last."""
    with locked(entrant.tournament):
        if rulings_in_force().filter(entrant=entrant, kind=Kind.DISQUALIFICATION).exists():
            raise Conflict("disqualified", f"{entrant} is disqualified already.")
        _record(entrant.tournament, Kind.DISQUALIFICATION, reason, by, entrant=entrant)
        entries.resign_everywhere(entrant)


def undo(ruling: Ruling, reason: str, by: Player) -> None:
    """Undo a ruling. A match that it ended or resigned stays so, since streams are never edited."""
    counts_in = ruling.table.round.number if ruling.table else ruling.round_number
    with locked(ruling.tournament), knockouts.keeping_the_bracket(ruling.tournament, counts_in):
        if ruling.kind == Kind.UNDOING or not rulings_in_force().filter(pk=ruling.pk).exists():
            raise Conflict("undone", "That ruling is not in force. Make a new one instead.")
        about = {"table": ruling.table, "entrant": ruling.entrant}
        _record(ruling.tournament, Kind.UNDOING, reason, by, undoes=ruling, **about)
        if ruling.table and ruling.table.match_id:
            _apply_to(ruling.table.match_id)
            club_posts.post_ruled_result(ruling.table, ruling.tournament)


def describe(ruling: Ruling) -> str:
    """Return a ruling as a sentence, with entrants as `{id}`, as in the audit trail."""
    if ruling.undoes:
        return f"This is undone: {describe(ruling.undoes)}"
    if ruling.table:
        ranked = sorted(zip(ruling.places, ruling.table.seats, strict=True), key=lambda one: one[0])
        places = (
            f"{entrant_placeholder(who) if who else FILLER} in place {place}"
            for place, who in ranked
        )
        return f"{ruling.table} counts with {listed(places)}."
    who = entrant_placeholder(ruling.entrant_id or 0)
    if ruling.kind == Kind.PENALTY:
        return f"{who} loses {points_in_words(ruling.points)}."
    return f"{who} is disqualified."


def _record(
    tournament: Tournament, kind: Ruling.Kind, reason: str, by: Player, **about: object
) -> None:
    reason = " ".join(reason.split())
    if not 0 < len(reason) <= MAX_REASON:
        raise BadInput(f"A ruling needs a reason, of {MAX_REASON} characters at most.")
    played = tournament.published_rounds.count()
    if not played:
        raise Conflict("not_started", "There is nothing to rule on before the first round.")
    ruling = tournament.rulings.create(
        kind=kind, round_number=played, reason=reason, by=by, **about
    )
    log_action(tournament, by, f"Ruled: {describe(ruling)}")
    # A league's draw rests on the field alone.
    if not tournament.is_league or (ruling.undoes or ruling).kind == Kind.DISQUALIFICATION:
        mark_drafts_stale(tournament)
    # A table hears through its match, whose notice is dropped if a later ruling outdates it.
    if ruling.entrant_id:
        announcing.announce_ruling(tournament, [ruling.entrant_id], describe(ruling), reason)
        club_posts.post_ruling(tournament, describe(ruling))


def _apply_to(match_id: str) -> None:
    ruled_matches.copy_to_match(match_id)
    updating.rate_again(match_id)
