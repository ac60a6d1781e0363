"""What a tournament mails to its entrants. Mail to the whole field is written by jobs."""

from collections.abc import Iterable, Iterator, Sequence

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from games.engine.words.english import listed
from games.mail import bulletins
from games.mail.addresses import link
from games.mail.composing.parts import Bulletin, Section
from games.mail.composing.phrases import local_time
from games.matches.store import service_time
from games.tournaments.jobs import job_queue
from games.tournaments.jobs.job_queue import Kind
from games.tournaments.models import Entrant, Job, Round, Tournament
from games.tournaments.reading.results import FILLER, Results
from games.tournaments.reading.standings import standings
from games.tournaments.reading.terms import terms
from games.tournaments.running.audit_trail import with_names

TOPIC = "tournament"
_TOP = 10
_LETTERS_A_STEP = 50
_UNCONFIRMED = 'You have not confirmed yet. Reply "join" to do so, or "withdraw" to leave.'


def mail_invitations(job: Job) -> None:
    tournament = job.tournament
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
    invitation = _with_link(tournament, headline, sections)
    entrants = _next_entrants(job).filter(is_withdrawn=False)
    with job_queue.step(job):
        _post(tournament, {address: invitation for _, address in _addressed(entrants)})


def mail_round(job: Job) -> None:
    """Tell some entrants where they sit in the rounds that have been published."""
    tournament, entrants = job.tournament, _next_entrants(job).select_related("player")
    rounds = list(tournament.rounds.filter(pk__in=job.arguments["rounds"]))
    lines = _seating_lines(tournament, rounds, [entrant.pk for entrant in entrants])
    deadline, letters = service_time.now().on_the_wall(job.arguments["due"]), {}
    headline = (
        f"{rounds[0]} has begun." if len(rounds) == 1 else f"All {len(rounds)} rounds have begun."
    )
    for entrant, address in _addressed(one for one in entrants if not one.is_withdrawn):
        closing = [
            "Each match sends its own mail when it is your turn. Reply to that with your moves.",
            f"What is unfinished on {local_time(deadline, entrant.player)} goes to stand-ins.",
            *([] if entrant.is_confirmed else [_UNCONFIRMED]),
        ]
        section = Section(items=lines[entrant.pk], closing=closing)
        letters[address] = _with_link(tournament, headline, [section])
    with job_queue.step(job):
        _post(tournament, letters)


def ruled(tournament: Tournament, affected: Sequence[int], ruling: str, reason: str) -> None:
    entrants = tournament.entrants.in_bulk(affected)
    lines = [f"The ruling: {with_names(ruling, entrants)}", f"The reason: {reason}"]
    bulletin = _with_link(tournament, "The organiser has made a ruling.", [Section(items=lines)])
    _post(tournament, {address: bulletin for _, address in _addressed(entrants.values())})


def rank_entrants(job: Job) -> None:
    """Work the final standings out once, for all the steps that mail them."""
    results = Results(job.tournament)
    rows = standings(results)
    ranks = [(row.entrant, row.rank) for row in rows if not results.entrants[row.entrant].bot]
    top = [(row.entrant, row.rank, float(row.score.points)) for row in rows[:_TOP]]
    with job_queue.step(job):
        job_queue.add(job.tournament, Kind.MAIL_RANKS, ranks, top=top, field=len(rows))


def mail_ranks(job: Job) -> None:
    tournament, ranks = job.tournament, dict(job_queue.next_items(job, _LETTERS_A_STEP))
    leaders = tournament.entrants.in_bulk([number for number, *_ in job.arguments["top"]])
    top = [
        f"Rank {rank}: {leaders[number]}, with {points:g} points"
        for number, rank, points in job.arguments["top"]
    ]
    letters = {
        address: _with_link(
            tournament,
            f"The tournament is over. Your rank is {ranks[one.pk]} of {job.arguments['field']}.",
            [Section("The top of the table", items=top)],
        )
        for one, address in _addressed(tournament.entrants.filter(pk__in=ranks))
    }
    with job_queue.step(job):
        _post(tournament, letters)


def mail_call_off(job: Job) -> None:
    """Take back the invitations that have not gone, and tell those who know of the tournament."""
    tournament, people = job.tournament, list(_addressed(_next_entrants(job)))
    bulletin = Bulletin(f"The organiser has called off the tournament: {tournament}.", [])
    with job_queue.step(job):
        mailed = bulletins.take_back(_topic(tournament), [address for _, address in people])
        told = [
            address
            for entrant, address in people
            if not entrant.is_withdrawn and (entrant.is_confirmed or address in mailed)
        ]
        _post(tournament, dict.fromkeys(told, bulletin))


def _next_entrants(job: Job) -> QuerySet[Entrant]:
    return job.tournament.entrants.filter(pk__in=job_queue.next_items(job, _LETTERS_A_STEP))


def _seating_lines(
    tournament: Tournament, rounds: Sequence[Round], entrants: Iterable[int]
) -> dict[int | None, list[str]]:
    names = dict(tournament.entrants.values_list("id", "name"))
    guide = tournament.title.words.guide
    first = "" if tournament.is_knockout and guide.sides else f" You have {guide.first_seat}."
    lines: dict[int | None, list[str]] = {entrant: [] for entrant in entrants}
    for one in rounds:
        for number, seats in enumerate(one.seating, start=1):
            for entrant in lines.keys() & seats:
                others = listed(names.get(other, FILLER) for other in seats if other != entrant)
                line = f"{one}, table {number}, with {others}."
                lines[entrant].append(line + first if entrant == seats[0] else line)
    return lines


def _addressed(entrants: Iterable[Entrant]) -> Iterator[tuple[Entrant, str]]:
    """A player is written to at their present address, whatever the roster said."""
    people = [entrant for entrant in entrants if not entrant.bot]
    verified = EmailAddress.objects.filter(user__in=[e.player_id for e in people], verified=True)
    current = dict(verified.filter(primary=True).values_list("user", "email"))
    for entrant in people:
        if address := current.get(entrant.player_id) if entrant.player_id else entrant.address:
            yield entrant, address


def _with_link(tournament: Tournament, headline: str, sections: list[Section]) -> Bulletin:
    page = Section(links=[("See the tournament", link(f"/tournaments/{tournament.pk}/"))])
    return Bulletin(headline, [*sections, page])


def _post(tournament: Tournament, letters: dict[str, Bulletin]) -> None:
    bulletins.post(_topic(tournament), tournament.name, letters)


def _topic(tournament: Tournament) -> str:
    return f"{TOPIC} {tournament.pk}"
