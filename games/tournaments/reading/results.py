"""A tournament as it stands: its entrants, its published tables, and the rulings in force."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone

from games.engine.contract.statuses import ENDED, MatchStatus
from games.engine.contract.title import Outcome
from games.engine.match.state import Result
from games.matches.store import event_store
from games.matches.store.standing_result import read_ruling, standing_result
from games.tournaments.drawing.seatings import Seating, Seats
from games.tournaments.models import Entrant, Round, Ruling, Table, Tournament, table_name
from games.tournaments.roster.names import labelled_entrant
from games.tournaments.scoring import PlayedMatch, Score, scores

FILLER = "Filler bot"


class _Ending(msgspec.Struct):
    """The only part of a match's snapshot that standings need."""

    result: Result | None


class TableResult(NamedTuple):
    """A table's row, which is cheaper than its model. `outcome` is a ruling's, or the match's."""

    pk: int
    round: int
    number: int
    leg: int
    seats: Seats
    match_id: str | None
    due: int | None
    is_over: bool
    outcome: Outcome | None
    is_ruled: bool

    def __str__(self) -> str:
        return table_name(self.round, self.number, self.leg)


def rulings_in_force() -> QuerySet[Ruling]:
    """Return the rulings that have not been undone."""
    return Ruling.objects.filter(undoing=None)


class Results:
    """A tournament's entrants, tables and rulings. Each is read once, when it is first used."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self._scores: dict[range, defaultdict[int, Score]] = {}

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        return {entrant.pk: entrant for entrant in self.tournament.entrants.all()}

    @cached_property
    def player_names(self) -> dict[int, str]:
        """The name of each entrant's player, by entrant id, for those who have an account."""
        with_accounts = self.tournament.entrants.exclude(player=None)
        return dict(with_accounts.values_list("id", "player__username"))

    @cached_property
    def unable_to_play(self) -> set[int]:
        """The entrants whose accounts are suspended or closed."""
        is_barred = Q(player__is_active=False) | Q(player__suspended_until__gt=timezone.now())
        return set(self.tournament.entrants.filter(is_barred).values_list("id", flat=True))

    @cached_property
    def _programs(self) -> set[int]:
        marked = self.tournament.entrants.filter(player__program_since__isnull=False)
        return set(marked.values_list("id", flat=True))

    @cached_property
    def published(self) -> list[Round]:
        return list(self.tournament.published_rounds)

    @property
    def running_rounds(self) -> list[Round]:
        """The published rounds that have not been signed off."""
        return [one for one in self.published if one.status == Round.Status.RUNNING]

    @cached_property
    def rulings(self) -> list[Ruling]:
        return list(rulings_in_force().filter(tournament=self.tournament))

    @cached_property
    def tables(self) -> list[TableResult]:
        rounds = {one.pk: one.number for one in self.published}
        ending = Case(When(match__status=MatchStatus.FINISHED, then="match__snapshot"))
        rows = Table.objects.filter(round__in=rounds).values_list(
            *("id", "round", "number", "leg", "seats", "match", "due"),
            *("match__status", ending, "match__ruling"),
        )
        tables = []
        for pk, round_id, number, leg, seats, match_id, due, status, snapshot, ruled in rows:
            ruling = read_ruling(ruled)
            result = standing_result(_result(match_id, snapshot), ruling)
            tables.append(
                TableResult(
                    *(pk, rounds[round_id], number, leg, seats, match_id, due),
                    is_over=status in ENDED,
                    outcome=Outcome(result.winners, result.places) if result else None,
                    is_ruled=ruling is not None and ruling.places is not None,
                )
            )
        return tables

    @cached_property
    def without_result(self) -> list[TableResult]:
        """The matches that were cancelled, or stopped by a ruling that has been undone."""
        return [one for one in self.tables if one.is_over and one.outcome is None]

    @property
    def awaiting_result(self) -> list[TableResult]:
        """Those of them whose round has not been signed off."""
        running = {one.number for one in self.running_rounds}
        return [one for one in self.without_result if one.round in running]

    @cached_property
    def disqualified(self) -> set[int]:
        return {
            r.entrant_id
            for r in self.rulings
            if r.kind == Ruling.Kind.DISQUALIFICATION and r.entrant_id
        }

    @property
    def active(self) -> list[int]:
        """The entrants who have neither withdrawn nor been disqualified."""
        return [n for n in self.entrants if self.status_of(n) == Entrant.Status.ACTIVE]

    @property
    def seatings(self) -> list[Seating]:
        return [one.seating for one in self.published]

    def status_of(self, entrant: int) -> Entrant.Status:
        if entrant in self.disqualified:
            return Entrant.Status.DISQUALIFIED
        return (
            Entrant.Status.WITHDRAWN
            if self.entrants[entrant].is_withdrawn
            else Entrant.Status.ACTIVE
        )

    def is_player_shown(self, entrant: int) -> bool:
        """Say whether an entrant's player may be shown, which is once they confirm or play.

        Until then, it would tell anyone that an address has an account.
        """
        one = self.entrants[entrant]
        return one.is_confirmed or bool(self.published) or not one.address

    def is_program(self, entrant: int) -> bool:
        return entrant in self._programs and self.is_player_shown(entrant)

    def name_of(self, entrant: int | None) -> str:
        """Name an entrant for people, with a label if they are a program."""
        if entrant is None:
            return FILLER
        return labelled_entrant(self.entrants[entrant].name, is_program=self.is_program(entrant))

    def scores(self, first: int = 0, last: int | None = None) -> defaultdict[int, Score]:
        """Return each entrant's score from round `first` to round `last`, by default over all."""
        rounds = range(first, (len(self.published) if last is None else last) + 1)
        if rounds in self._scores:
            return self._scores[rounds]
        penalties: defaultdict[int, Fraction] = defaultdict(Fraction)
        for ruling in self.rulings:
            if (
                ruling.kind == Ruling.Kind.PENALTY
                and ruling.entrant_id
                and ruling.round_number in rounds
            ):
                penalties[ruling.entrant_id] += Fraction(ruling.points)
        played = (PlayedMatch(one.seats, one.outcome) for one in self.tables if one.round in rounds)
        self._scores[rounds] = scores(played, penalties)
        return self._scores[rounds]


def _result(match_id: str | None, snapshot: str | None) -> Result | None:
    if snapshot is None:
        return None
    try:
        return msgspec.json.decode(snapshot, type=_Ending).result
    except msgspec.DecodeError:
        return event_store.read(match_id or "").state.result
