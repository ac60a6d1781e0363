"""Entering, confirming and withdrawing."""

import contextlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from allauth.account.models import EmailAddress
from django.db import connection
from django.db.models import Q, QuerySet

from accounts.addresses import read_address
from accounts.models import Player
from accounts.names import FORMER_PLAYER, name_key
from accounts.players import add_entered_player, addresses_of, owner_of
from games.common.pacing import paced
from games.engine.contract.bots import read_level
from games.engine.contract.statuses import MatchStatus
from games.engine.refusals import BadInput, Conflict, Forbidden, Refusal
from games.engine.words.english import counted, quoted
from games.mail.suppression import refusing_among
from games.matches.play import refereeing
from games.tournaments.drawing.seatings import MAX_ENTRANTS
from games.tournaments.models import Act, Entrant, Job, Round, Ruling, Table, Tournament
from games.tournaments.reading.results import rulings_in_force
from games.tournaments.roster.entrants import MAX_NAME
from games.tournaments.running import job_queue
from games.tournaments.running.audit_trail import entrant_placeholder, log_action
from games.tournaments.running.drafts import mark_drafts_stale
from games.tournaments.running.job_queue import Kind
from games.tournaments.running.locking import locked

_ACCOUNTS_A_STEP = 3
_INSERT = """
    INSERT INTO tournaments_entrant
        (tournament_id, name, player_id, address, bot, is_confirmed, is_invited, is_withdrawn)
    VALUES
"""


@dataclass(frozen=True)
class Candidate:
    """Someone to enter: a bot, a player, or an address that may have no account."""

    name: str = ""
    address: str = ""
    player: Player | None = None
    bot: str = ""


def read_candidates(texts: Sequence[str]) -> list[Candidate]:
    """Read names, `bot:LEVEL`, addresses or `Name <address>`.

    Raises `BadInput` if one is unreadable, or a person is listed twice.
    """
    named = Player.objects.filter(name_key__in=[*map(name_key, texts)], is_active=True)
    players = {player.name_key: player for player in named}
    read = [_read_candidate(text, players) for text in texts]
    addressed = iter(
        candidates_by_address([(one.name, one.address) for one in read if one.address])
    )
    candidates = [next(addressed) if one.address else one for one in read]
    for text, is_again in zip(texts, _seen_before(candidates, set()), strict=True):
        if is_again:
            raise BadInput(f"{quoted(text)} is listed twice.", field="entrants")
    return candidates


def _read_candidate(text: str, players: Mapping[str, Player]) -> Candidate:
    if name_key(text).replace(" ", "").startswith("bot:"):
        return Candidate(bot=read_level(text))
    if "@" in text:
        name = " ".join(text.rpartition("<")[0].strip(' "').split())[:MAX_NAME]
        return Candidate(name, read_address(text, "entrants"))
    if player := players.get(name_key(text)):
        return Candidate(player=player)
    why = f'There is no player {quoted(text)}. Give a name, a mail address or "bot:casual".'
    raise BadInput(why, field="entrants")


def candidates_by_address(people: Sequence[tuple[str, str]]) -> list[Candidate]:
    """Turn names and addresses into candidates, each with the player who owns the address."""
    verified = EmailAddress.objects.filter(
        email__in=[address for _, address in people], verified=True
    )
    owners = {one.email: one.user for one in verified.filter(user__is_active=True).select_related()}
    return [Candidate(name, address, owners.get(address)) for name, address in people]


def already_in(tournament: Tournament, candidates: Iterable[Candidate]) -> list[bool]:
    """Say for each candidate whether they are entered already, or come earlier in this list."""
    entered = tournament.entrants.values_list("player", "address")
    return _seen_before(candidates, {key for keys in entered for key in keys})


def _seen_before(candidates: Iterable[Candidate], seen: set[object]) -> list[bool]:
    answers = []
    for candidate in candidates:
        keys = {candidate.player and candidate.player.pk, candidate.address} - {None, ""}
        answers.append(bool(keys & seen))
        seen |= keys
    return answers


def enter(tournament: Tournament, candidates: Sequence[Candidate], by: Player) -> QuerySet[Entrant]:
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
        added = _insert(tournament, new, count + 1, by)
        who = entrant_placeholder(added[0]) if len(added) == 1 else counted(len(added), "entrant")
        log_action(tournament, by, f"Entered {who}.")
        mark_drafts_stale(tournament)
        invite(tournament)
        return tournament.entrants.filter(pk__range=(min(added), max(added)))


def _insert(tournament: Tournament, new: Sequence[Candidate], first: int, by: Player) -> list[int]:
    """Insert entrants and return their ids. The ORM would hold the lock ten times as long."""
    values: list[int | str | None] = []
    for number, one in enumerate(new, start=first):
        player = one.player.pk if one.player else None
        is_confirmed = bool(one.bot) or player == by.pk
        values += [tournament.pk, _name(one, number), player, one.address, one.bot, is_confirmed]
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
            raise Forbidden("not_invited", "This tournament is by invitation. Ask its organiser.")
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
    with locked(tournament):
        entrant.refresh_from_db()
        if entrant.player and not entrant.player.is_active:
            raise Conflict("no_account", f"The account of {entrant} is closed.")
        if rulings_in_force().filter(entrant=entrant, kind=Ruling.Kind.DISQUALIFICATION).exists():
            raise Conflict("disqualified", f"{entrant} is disqualified from this tournament.")
        if entrant.is_withdrawn:
            latest = tournament.rounds.exclude(status=Round.Status.DRAFT).last()
            if (
                tournament.is_knockout
                and latest
                and not any(entrant.pk in s for s in latest.seating)
            ):
                raise Conflict("not_open", f"The knockout has gone on without {entrant}.")
            mark_drafts_stale(tournament)
        if entrant.is_withdrawn or not entrant.is_confirmed:
            change = "is back in" if entrant.is_withdrawn else "confirmed"
            log_action(tournament, by, f"{entrant_placeholder(entrant)} {change}.")
        entrant.is_confirmed, entrant.is_withdrawn = True, False
        entrant.save()
        give_account(entrant)


def give_account(entrant: Entrant) -> None:
    """Link an entrant to the player at their address, creating one if needed. Raises `Conflict`."""
    if entrant.player_id or entrant.bot:
        return
    tournament = entrant.tournament
    player = owner_of(entrant.address) or add_entered_player(
        entrant.address,
        "" if re.fullmatch(r"Entrant \d+", entrant.name) else entrant.name,
        tournament.organiser_id,
    )
    if player is None or tournament.entrants.filter(player=player).exists():
        raise _no_account(entrant)
    entrant.player = player
    entrant.save(update_fields=["player"])


def check_accounts(tournament: Tournament, addresses: Mapping[int, str]) -> None:
    """Raise `Conflict` if `give_account` would, for any of these entrants with no player."""
    verified = EmailAddress.objects.filter(email__in=addresses.values(), verified=True)
    rows = verified.values_list("email", "user", "user__is_active")
    owners = {address: (player, is_active) for address, player, is_active in rows}
    entered = set(tournament.entrants.values_list("player", flat=True))
    for number, address in addresses.items():
        if address in owners:
            player, is_active = owners[address]
            if player in entered or not is_active:
                raise _no_account(tournament.entrants.get(pk=number))
            entered.add(player)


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
    """Leave the rounds to come, and resign any running match. Past results stay."""
    with locked(entrant.tournament):
        if Entrant.objects.filter(pk=entrant.pk, is_withdrawn=False).update(is_withdrawn=True):
            log_action(entrant.tournament, by, f"{entrant_placeholder(entrant)} withdrew.")
            mark_drafts_stale(entrant.tournament)
            resign_everywhere(entrant)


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


def forget(player: Player) -> None:
    """Withdraw a player from every tournament, and remove the name and address from each entry."""
    own = Q(player=player) | Q(address__in=addresses_of(player.pk))
    unfinished = (Tournament.Status.OPEN, Tournament.Status.RUNNING)
    current = Entrant.objects.filter(own, tournament__status__in=unfinished)
    for entrant in paced(list(current.select_related("tournament"))):
        # It may have been finished or deleted meanwhile.
        with contextlib.suppress(Refusal):
            withdraw(entrant, None)
    Entrant.objects.filter(own).update(name=f"{FORMER_PLAYER} {player.pk}", address="")


def why_closed(tournament: Tournament) -> str | None:
    """Return why the tournament takes no more entries, or None if it does."""
    played = tournament.rounds.exclude(status=Round.Status.DRAFT).count()
    if tournament.is_knockout:
        return "A knockout takes no late entries: each would be a free pass." if played else None
    if played >= tournament.round_count:
        return "Every round is published, so a newcomer would have none to play."
    return None


def _no_account(entrant: Entrant) -> Conflict:
    why = f"{entrant} is entered twice, or their account is closed. Withdraw that entry."
    return Conflict("no_account", why)


def _name(candidate: Candidate, number: int) -> str:
    """Return a name for a new entrant. Names are public, so an address is never used."""
    if candidate.bot:
        return f"{candidate.bot.title()} bot {number}"
    return candidate.name or (
        candidate.player.username if candidate.player else f"Entrant {number}"
    )
