"""Entering, confirming and withdrawing."""

import contextlib
from collections.abc import Sequence

from django.db import connection
from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.names import FORMER_PLAYER
from accounts.players import addresses_of
from games.common.pacing import paced
from games.common.site_identity import ask_its_organiser
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput, Conflict, Forbidden, Refusal
from games.engine.words.english import counted
from games.mail.suppression import refusing_among
from games.matches.play import refereeing
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.models import (
    Act,
    Entrant,
    Job,
    RemovedEntrant,
    Round,
    Ruling,
    Table,
    Tournament,
)
from games.tournaments.reading.results import rulings_in_force
from games.tournaments.reading.schedule import describe_opening
from games.tournaments.running import announcing, job_queue
from games.tournaments.running.audit_trail import entrant_placeholder, log_action
from games.tournaments.running.candidates import Candidate, already_in
from games.tournaments.running.drafts import mark_drafts_stale
from games.tournaments.running.entrant_accounts import give_account
from games.tournaments.running.entrant_names import names_for
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked, locked_entrant
from games.tournaments.running.places import require_room

_ACCOUNTS_A_STEP = 3
_INSERT = """
    INSERT INTO tournaments_entrant
        (tournament_id, name, player_id, address, bot, is_confirmed, is_invited, is_withdrawn)
    VALUES
"""


def enter(
    tournament: Tournament, candidates: Sequence[Candidate], by: Player | None
) -> QuerySet[Entrant]:
    """Enter all the new candidates, or raise a `Refusal` and enter none. Return those added."""
    with locked(tournament):
        if why := why_closed(tournament):
            raise Conflict("not_open", why)
        known = already_in(tournament, candidates)
        new = [one for one, is_in in zip(candidates, known, strict=True) if not is_in]
        count = tournament.entrants.count()
        if count + len(new) > MAX_ENTRANTS:
            why = (
                f"That would make {count + len(new):,} entrants, and the most is {MAX_ENTRANTS:,}."
            )
            raise BadInput(why, field="entrants")
        if not new:
            return Entrant.objects.none()
        require_room(tournament, len(new))
        added = _insert(tournament, new, by)
        who = entrant_placeholder(added[0]) if len(added) == 1 else counted(len(added), "entrant")
        log_action(tournament, by, f"Entered {who}.")
        mark_drafts_stale(tournament)
        invite(tournament)
        return tournament.entrants.filter(pk__range=(min(added), max(added)))


def _insert(tournament: Tournament, new: Sequence[Candidate], by: Player | None) -> list[int]:
    """Insert entrants and return their ids. The ORM would hold the lock ten times as long."""
    values: list[int | str | None] = []
    for one, name in zip(new, names_for(tournament, new), strict=True):
        player = one.player.pk if one.player else None
        is_confirmed = bool(one.bot) or (by is not None and player == by.pk)
        values += [tournament.pk, name, player, one.address, one.bot, is_confirmed]
    rows = ", ".join(["(%s, %s, %s, %s, %s, %s, false, false)"] * len(new))
    with connection.cursor() as cursor:
        cursor.execute(f"{_INSERT} {rows} RETURNING id", values)
        return [number for (number,) in cursor.fetchall()]


def invite(tournament: Tournament) -> None:
    """Once the tournament is announced, queue a mail to each entrant who has not been asked."""
    unasked = tournament.entrants.filter(is_invited=False, is_confirmed=False, is_withdrawn=False)
    if tournament.announced_at and (people := list(unasked.values_list("id", "player", "address"))):
        unasked.update(is_invited=True)
        refusing = refusing_among(address for _, player, address in people if player is None)
        if left := [number for number, _, address in people if address in refusing]:
            # They have no account, and so no match to resign.
            tournament.entrants.filter(pk__in=left).update(is_withdrawn=True)
            Act.objects.bulk_create(
                Act(tournament=tournament, text=f"{entrant_placeholder(number)} withdrew.")
                for number in left
            )
            mark_drafts_stale(tournament)
        asked = (number for number, _, address in people if address not in refusing)
        job_queue.add(tournament, Kind.INVITE, asked)


def entry_of(tournament: Tournament, player: Player) -> Entrant | None:
    """Return a player's entry, found by their account or by one of their addresses."""
    own = Q(player=player) | Q(player=None, address__in=addresses_of(player.pk))
    return tournament.entrants.filter(own).first()


def sign_up(tournament: Tournament, player: Player) -> Entrant:
    """Confirm a player's entry, or make one if sign-ups are open. Raises a `Refusal`."""
    with locked(tournament):
        if entrant := entry_of(tournament, player):
            confirm(entrant, player)
            return entrant
        if not tournament.open_signups:
            why = f"This tournament is by invitation. {ask_its_organiser()}"
            raise Forbidden("not_invited", why)
        if when := describe_opening(tournament):
            raise Conflict("not_open", when)
        if not addresses_of(player.pk).exists():
            raise Forbidden("not_verified", "Only a player with a verified address can sign up.")
        return enter(tournament, [Candidate(player=player)], player)[0]


def leave(tournament: Tournament, player: Player) -> None:
    """Withdraw a player's own entry. Raises a `Refusal`."""
    if (entrant := entry_of(tournament, player)) is None:
        raise Forbidden("not_entered", "You are not entered in this tournament.")
    withdraw(entrant, player)


def confirm(entrant: Entrant, by: Player | None) -> None:
    """Confirm an entry, or come back after withdrawing, with the same points and history."""
    tournament = entrant.tournament
    with locked_entrant(entrant):
        if entrant.player and not entrant.player.is_active:
            raise Conflict("no_account", f"The account of {entrant} is closed.")
        if rulings_in_force().filter(entrant=entrant, kind=Ruling.Kind.DISQUALIFICATION).exists():
            raise Conflict("disqualified", f"{entrant} is disqualified from this tournament.")
        if entrant.is_withdrawn:
            latest = tournament.published_rounds.last()
            if (
                tournament.is_knockout
                and latest
                and not any(entrant.pk in s for s in latest.seating)
            ):
                raise Conflict("not_open", f"The knockout has gone on without {entrant}.")
            require_room(tournament, 1)
            mark_drafts_stale(tournament)
            if _is_organisers_doing(entrant, by):
                announcing.announce_return(entrant)
        if entrant.is_withdrawn or not entrant.is_confirmed:
            change = "is back in" if entrant.is_withdrawn else "confirmed"
            log_action(tournament, by, f"{entrant_placeholder(entrant)} {change}.")
        entrant.is_confirmed, entrant.is_withdrawn = True, False
        entrant.save()
        give_account(entrant)


def give_accounts(job: Job) -> None:
    """Job step: give accounts to a few of the entrants who are seated."""
    numbers = job_queue.next_items(job, _ACCOUNTS_A_STEP)
    with job_queue.step(job):
        for entrant in job.tournament.entrants.filter(pk__in=numbers):
            give_account_or_withdraw(entrant)


def give_account_or_withdraw(entrant: Entrant) -> None:
    """Give a seated entrant an account, or withdraw them, so that they hold up no round."""
    if not entrant.is_withdrawn:
        try:
            give_account(entrant)
        except Conflict:
            why = f"{entrant_placeholder(entrant)} is entered twice, or their account is closed."
            log_action(entrant.tournament, None, why)
            withdraw(entrant, None)
            entrant.is_withdrawn = True


def withdraw(entrant: Entrant, by: Player | None) -> None:
    """Leave the rounds to come, and resign any running match. Past results stay.

    The entrant is told if it is the organiser who withdraws them.
    """
    with locked(entrant.tournament):
        if Entrant.objects.filter(pk=entrant.pk, is_withdrawn=False).update(is_withdrawn=True):
            who, is_imposed = entrant_placeholder(entrant), _is_organisers_doing(entrant, by)
            log_action(
                entrant.tournament, by, f"Withdrew {who}." if is_imposed else f"{who} withdrew."
            )
            mark_drafts_stale(entrant.tournament)
            resign_everywhere(entrant)
            if is_imposed:
                announcing.announce_withdrawal(entrant)


def _is_organisers_doing(entrant: Entrant, by: Player | None) -> bool:
    return by is not None and by.can_organise and entry_of(entrant.tournament, by) != entrant


def resign_everywhere(entrant: Entrant) -> None:
    """Resign an entrant's seat in each of their running matches."""
    rounds = entrant.tournament.rounds.filter(status=Round.Status.RUNNING)
    own = Q(pk__in=[])
    for round_id, seating in rounds.values_list("id", "seating"):
        for number, seats in enumerate(seating, start=1):
            if entrant.pk in seats:
                own |= Q(round=round_id, number=number)
    running = Table.objects.filter(own, match__status=MatchStatus.ACTIVE)
    for match_id, seats in running.values_list("match", "seats"):
        refereeing.resign_seat(match_id, seats.index(entrant.pk))


def belonging_to(player: Player) -> Q:
    """Match the entries, and the removed ones, that hold a player or one of their addresses."""
    return Q(player=player) | Q(address__in=addresses_of(player.pk))


def forget(player: Player) -> None:
    """Withdraw a player from every tournament, and remove the name and address from each entry."""
    own = belonging_to(player)
    unfinished = (Tournament.Status.OPEN, Tournament.Status.RUNNING)
    current = Entrant.objects.filter(own, tournament__status__in=unfinished)
    for entrant in paced(list(current.select_related("tournament"))):
        # It may have been finished or deleted meanwhile.
        with contextlib.suppress(Refusal):
            withdraw(entrant, None)
    for rows in (Entrant.objects, RemovedEntrant.objects):
        rows.filter(own).update(name=f"{FORMER_PLAYER} {player.pk}", address="")


def why_closed(tournament: Tournament) -> str | None:
    """Return why the tournament takes no more entries, or None if it does."""
    played = tournament.published_rounds.count()
    if tournament.is_knockout:
        return "A knockout takes no late entries: each would be a free pass." if played else None
    if played >= tournament.round_count:
        return "Every round is published, so a newcomer would have none to play."
    return None
