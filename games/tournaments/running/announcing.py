"""What a tournament tells its entrants. Announcements to the whole field are made by jobs."""

from collections.abc import Iterable, Sequence

from django.db.models import QuerySet

from accounts.names import closest_name, name_key
from games.common.site_identity import is_members_only
from games.matches.store import service_time
from games.notices import announcements
from games.notices.channels import Person
from games.notices.kinds import NoticeKind
from games.notices.models import Announcement
from games.notices.timing import halfway_to
from games.notices.wording import local_time
from games.tournaments.models import Entrant, Job, Round, Tournament
from games.tournaments.reading.regulations import regulations_of
from games.tournaments.reading.results import FILLER, Results
from games.tournaments.reading.standings import standings
from games.tournaments.roster.names import labelled_entrant, listed_names
from games.tournaments.running import club_posts, job_queue
from games.tournaments.running.audit_trail import fill_in_names, log_action
from games.tournaments.running.job_queue import Kind
from games.tournaments.scoring import points_in_words

TOPIC = "tournament"
_TOP = 10
_ENTRANTS_A_STEP = 50


def announce_entries(job: Job) -> None:
    """Tell some entrants that they have been entered, and how the tournament works."""
    tournament = job.tournament
    invitation = Announcement(
        NoticeKind.ENTERED,
        tournament.name,
        f"{tournament.organiser} has entered you in a tournament: {tournament}.",
        details={
            "From the organiser": [tournament.about] if tournament.about else [],
            "How it works": [f"{heading}: {text}" for heading, text in regulations_of(tournament)],
        },
        path=tournament.path,
    )
    entrants = _next_entrants(job).filter(is_withdrawn=False)
    with job_queue.step(job):
        _announce(tournament, dict.fromkeys(entrants, invitation))


def announce_terms(job: Job) -> None:
    """Tell some entrants what has changed since the tournament was announced."""
    tournament, entrants = job.tournament, _next_entrants(job).filter(is_withdrawn=False)
    announcement = Announcement(
        NoticeKind.TERMS_CHANGED,
        tournament.name,
        job.arguments.get("headline", "The organiser has changed the tournament's terms."),
        details={"": job.arguments["lines"]},
        notes=["Matches that have begun keep their clocks and deadlines."]
        if tournament.status == Tournament.Status.RUNNING
        else [],
        path=tournament.path,
    )
    with job_queue.step(job):
        _announce(tournament, dict.fromkeys(entrants, announcement))


def alert_organiser(
    tournament: Tournament, headline: str, why: str, *, has_desk: bool = True
) -> None:
    """Tell the organiser that something automatic cannot go on, and note it in the audit trail."""
    log_action(tournament, None, headline)
    has_desk = has_desk and tournament.organiser.can_organise
    alert = Announcement(
        NoticeKind.HELD_UP,
        tournament.name,
        headline,
        details={"": [why]},
        path=f"/admin/tournaments/tournament/{tournament.pk}/steps/" if has_desk else "",
    )
    announcements.announce(_topic(tournament), {Person(tournament.organiser): alert})


def round_headline(rounds: Sequence[Round]) -> str:
    return f"All {len(rounds)} rounds have begun." if rounds[1:] else f"{rounds[0]} has begun."


def announce_round(job: Job) -> None:
    """Tell some entrants where they sit in the rounds that have been published."""
    tournament, entrants = job.tournament, _next_entrants(job).filter(is_withdrawn=False)
    rounds = list(tournament.rounds.filter(pk__in=job.arguments["rounds"]))
    lines = _seating_lines(tournament, rounds, [entrant.pk for entrant in entrants])
    deadline = service_time.now().on_the_wall(job.arguments["due"])
    headline = round_headline(rounds)
    seatings = {
        entrant: Announcement(
            NoticeKind.ROUND,
            tournament.name,
            headline,
            details={"": lines[entrant.pk]},
            notes=[
                f"What is unfinished on {local_time(deadline, entrant.player)} goes to stand-ins, "
                "unless the organiser gives more time."
            ],
            is_unconfirmed=not entrant.is_confirmed,
            latest_at=halfway_to(deadline),
            game=tournament.game,
            path=tournament.path,
        )
        for entrant in entrants
    }
    with job_queue.step(job):
        _announce(tournament, seatings)


def announce_ruling(
    tournament: Tournament, affected: Sequence[int], ruling: str, reason: str
) -> None:
    """Tell the entrants whom a ruling affects."""
    entrants = tournament.entrants.select_related("player").in_bulk(affected)
    announcement = Announcement(
        NoticeKind.RULING,
        tournament.name,
        "The organiser has made a ruling.",
        details={"": [f"The ruling: {fill_in_names(ruling, entrants)}", f"The reason: {reason}"]},
        path=tournament.path,
    )
    _announce(tournament, dict.fromkeys(entrants.values(), announcement))


def rank_entrants(job: Job) -> None:
    """Work the final standings out once, for all the steps that announce them."""
    results = Results(job.tournament)
    rows = standings(results)
    ranks = [(row.entrant, row.rank) for row in rows if not results.entrants[row.entrant].bot]
    top = [(row.entrant, row.rank, float(row.score.points)) for row in rows[:_TOP]]
    with job_queue.step(job):
        job_queue.add(job.tournament, Kind.MAIL_RANKS, ranks, top=top, field=len(rows))
        club_posts.post_standings(job.tournament, rows)


def announce_ranks(job: Job) -> None:
    """Tell some entrants their final rank, and who came top."""
    tournament, ranks = job.tournament, dict(job_queue.next_items(job, _ENTRANTS_A_STEP))
    leaders = tournament.entrants.in_bulk([number for number, *_ in job.arguments["top"]])
    top = [
        f"Rank {rank}: {leaders[number]}, with {points_in_words(points)}"
        for number, rank, points in job.arguments["top"]
    ]
    results = {
        one: Announcement(
            NoticeKind.FINAL_RANK,
            tournament.name,
            f"The tournament is over. Your rank is {ranks[one.pk]} of {job.arguments['field']}.",
            details={"The top of the table": top},
            path=tournament.path,
        )
        for one in tournament.entrants.filter(pk__in=ranks).select_related("player")
    }
    with job_queue.step(job):
        _announce(tournament, results)


def announce_call_off(job: Job) -> None:
    """Take back the invitations that have not gone, and tell those who know of the tournament."""
    tournament, entrants = job.tournament, list(_next_entrants(job))
    headline = f"The organiser has called off the tournament: {tournament}."
    if why := job.arguments.get("why"):
        headline = f"The tournament is called off: {tournament}."
    notes = [why] if why else []
    announcement = Announcement(NoticeKind.CALLED_OFF, tournament.name, headline, notes=notes)
    with job_queue.step(job):
        told = [one for one in _take_back(tournament, entrants) if not one.is_withdrawn]
        _announce(tournament, dict.fromkeys(told, announcement))


def announce_withdrawal(entrant: Entrant) -> None:
    """Tell an entrant that the organiser has withdrawn them, if they know of the tournament."""
    tournament, headline = entrant.tournament, "The organiser has withdrawn you from the tournament"
    if tournament.status != Tournament.Status.OPEN:
        note = "Any match that you were playing has been resigned. Your earlier results stand."
        _announce_change(entrant, headline, note)
    elif _take_back(tournament, [entrant]):
        _announce_change(entrant, headline)


def announce_removal(entrant: Entrant) -> None:
    """Tell an entrant that they are being removed, if they know of the tournament and are in it."""
    if not entrant.is_withdrawn and _take_back(entrant.tournament, [entrant]):
        _announce_change(entrant, "The organiser has removed you from the tournament")


def announce_return(entrant: Entrant) -> None:
    """Tell an entrant that the organiser has brought them back."""
    _announce_change(entrant, "The organiser has brought you back into the tournament")


def _announce_change(entrant: Entrant, headline: str, *notes: str) -> None:
    if (tournament := entrant.tournament).announced_at:
        announcement = Announcement(
            NoticeKind.ENTRY_CHANGED,
            tournament.name,
            f"{headline}: {tournament}.",
            notes=notes,
            # Their place on the roster may have been their only way in.
            path="" if is_members_only() and not entrant.player else tournament.path,
        )
        _announce(tournament, {entrant: announcement})


def _take_back(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Entrant]:
    """Drop the invitations that have not gone, and return those who know that they are entered."""
    people = _people(entrants)
    invited = announcements.withdraw(_topic(tournament), list(people.values()))
    return [one for one, person in people.items() if one.is_confirmed or person in invited]


def _next_entrants(job: Job) -> QuerySet[Entrant]:
    numbers = job_queue.next_items(job, _ENTRANTS_A_STEP)
    return job.tournament.entrants.filter(pk__in=numbers).select_related("player")


def _seating_lines(
    tournament: Tournament, rounds: Sequence[Round], entrants: Iterable[int]
) -> dict[int | None, list[str]]:
    names = {
        number: labelled_entrant(name, is_program=program_since is not None)
        + (
            f" (who plays as {player})"
            if player and name_key(player) != name_key(closest_name(name))
            else ""
        )
        for number, name, player, program_since in tournament.entrants.values_list(
            "id", "name", "player__username", "player__program_since"
        )
    }
    guide = tournament.title.words.guide
    first = "" if tournament.is_knockout and guide.sides else f" You have {guide.first_seat}."
    lines: dict[int | None, list[str]] = {entrant: [] for entrant in entrants}
    for one in rounds:
        for number, seats in enumerate(one.seating, start=1):
            for entrant in lines.keys() & seats:
                others = listed_names(
                    names.get(other, FILLER) for other in seats if other != entrant
                )
                line = f"{one}, table {number}, with {others}."
                lines[entrant].append(line + first if entrant == seats[0] else line)
    return lines


def _people(entrants: Iterable[Entrant]) -> dict[Entrant, Person]:
    """An entrant with an account is reached through it, whatever address the roster gave."""
    return {
        entrant: Person(entrant.player) if entrant.player else Person(None, entrant.address)
        for entrant in entrants
        if entrant.player or entrant.address
    }


def _announce(tournament: Tournament, to: dict[Entrant, Announcement]) -> None:
    by_person = {person: to[entrant] for entrant, person in _people(to).items()}
    announcements.announce(_topic(tournament), by_person)


def _topic(tournament: Tournament) -> str:
    return f"{TOPIC} {tournament.pk}"
