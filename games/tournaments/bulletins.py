"""What a tournament mails to its entrants."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from allauth.account.models import EmailAddress
from django.db.models import Q

from games.engine.words import listed
from games.mail.addresses import link
from games.mail.bulletins import post
from games.mail.writing.parts import Bulletin, Section
from games.mail.writing.wording import local_time
from games.tournaments.models import Entrant, Round, Tournament
from games.tournaments.results import Results
from games.tournaments.standings import standings
from games.tournaments.terms import terms
from games.tournaments.trail import with_names

TOPIC = "tournament"
_TOP = 10
_UNCONFIRMED = 'You have not confirmed yet. Reply "join" to do so, or "withdraw" to leave.'


def invite(tournament: Tournament, entrants: Iterable[Entrant]) -> None:
    how = [
        'To take part, reply "join". You need do so only once. To say no, reply "decline".',
        "You can play every match by replying to mail.",
    ]
    sections = [
        Section(paragraphs=how, buttons=("join", "decline")),
        Section("From the organiser", items=[tournament.about] if tournament.about else []),
        Section(
            "How it works", items=[f"{heading}: {text}" for heading, text in terms(tournament)]
        ),
    ]
    headline = f"{tournament.organiser} has entered you in a tournament: {tournament}."
    for _, address in _addressed(entrants):
        _post(tournament, address, headline, sections)


def round_published(results: Results, rounds: Sequence[Round], deadline: datetime) -> None:
    tournament, lines = results.tournament, {number: list[str]() for number in results.entrants}
    for one in rounds:
        for number, seats in enumerate(one.seating, start=1):
            for entrant in filter(None, seats):
                others = listed(results.name_of(other) for other in seats if other != entrant)
                takes_turns = tournament.is_knockout and tournament.title.guide.sides
                has_first = entrant == seats[0] and not takes_turns
                first = f" You have {tournament.title.guide.first_seat}." if has_first else ""
                lines[entrant].append(f"{one}, table {number}, with {others}.{first}")
    headline = (
        f"{rounds[0]} has begun." if len(rounds) == 1 else f"All {len(rounds)} rounds have begun."
    )
    for entrant, address in _addressed(e for e in results.entrants.values() if lines[e.pk]):
        closing = [
            "Each match sends its own mail when it is your turn. Reply to that with your moves.",
            f"What is unfinished on {local_time(deadline, entrant.player)} goes to stand-ins.",
            *([] if entrant.is_confirmed else [_UNCONFIRMED]),
        ]
        _post(tournament, address, headline, [Section(items=lines[entrant.pk], closing=closing)])


def ruled(tournament: Tournament, affected: Sequence[int], ruling: str, reason: str) -> None:
    entrants = tournament.entrants.in_bulk(affected)
    lines = [f"The ruling: {with_names(ruling, entrants)}", f"The reason: {reason}"]
    for _, address in _addressed(entrants.values()):
        _post(tournament, address, "The organiser has made a ruling.", [Section(items=lines)])


def finished(results: Results) -> None:
    rows = standings(results)
    ranks = {row.entrant: row.rank for row in rows}
    top = [
        f"Rank {row.rank}: {row.name}, with {float(row.score.points):g} points"
        for row in rows[:_TOP]
    ]
    for entrant, address in _addressed(results.entrants[number] for number in ranks):
        headline = f"The tournament is over. Your rank is {ranks[entrant.pk]} of {len(rows)}."
        _post(results.tournament, address, headline, [Section("The top of the table", items=top)])


def called_off(tournament: Tournament) -> None:
    told = tournament.entrants.filter(Q(is_invited=True) | Q(is_confirmed=True), is_withdrawn=False)
    for _, address in _addressed(told if tournament.announced_at else ()):
        bulletin = Bulletin(f"The organiser has called off the tournament: {tournament}.", [])
        post(f"{TOPIC} {tournament.pk}", tournament.name, address, bulletin)


def _addressed(entrants: Iterable[Entrant]) -> Iterator[tuple[Entrant, str]]:
    """A player is written to at their present address, whatever the roster said."""
    people = [entrant for entrant in entrants if not entrant.bot]
    verified = EmailAddress.objects.filter(user__in=[e.player_id for e in people], verified=True)
    current = dict(verified.filter(primary=True).values_list("user", "email"))
    for entrant in people:
        if address := current.get(entrant.player_id) if entrant.player_id else entrant.address:
            yield entrant, address


def _post(tournament: Tournament, address: str, headline: str, sections: list[Section]) -> None:
    page = Section(links=[("See the tournament", link(tournament.get_absolute_url()))])
    bulletin = Bulletin(headline, [*sections, page])
    post(f"{TOPIC} {tournament.pk}", tournament.name, address, bulletin)
