"""A tournament's slow work: in short steps, exactly once, and in turns with other tournaments."""

import contextlib
from collections import Counter

import pytest
from allauth.account.models import EmailAddress
from django.db import OperationalError, connection

from accounts.models import Player
from games.mail.channel import MAIL
from games.mail.models import Letter
from games.matches.models import Match, News
from games.matches.play import refereeing
from games.matches.store import event_store, followers
from games.notices import sweeping
from games.notices.models import TournamentNotice
from games.tournaments.desk import actions
from games.tournaments.jobs import runner, scheduling
from games.tournaments.models import Entrant, Job, Rating, Round, Table, Tournament
from games.tournaments.ratings import updating
from games.tournaments.ratings.follower import RATINGS
from games.tournaments.reading import knockout
from games.tournaments.reading.results import Results
from games.tournaments.running import announcing, deleting, drafts, entries, lifecycle
from games.tournaments.running.entries import Candidate
from games.tournaments.running.locking import locked
from games.tournaments.tasks import sweep
from games.web import personal_data
from tests.factories import MatchFactory, PlayerFactory
from tests.games.tournaments.conftest import fresh, work
from tests.games.tournaments.jobs.transactions import measured
from tests.games.tournaments.test_outlets import desk, signed_in
from tests.passing_time import DAY, HOUR


def press(cup, action, **form):
    """Press a button of the desk, and give the page that follows."""
    form |= {"do": action} | fresh(cup.row)
    return signed_in(cup.by).post(desk(cup, "tables"), form, follow=True).text


def published(cup):
    """Publish the first round, and leave its jobs undone."""
    lifecycle.start(cup.row, cup.by)
    return cup


def one_step():
    [number] = runner.due_jobs(drawing=False)
    runner.run_step(number)


def pending(cup):
    return [job["text"] for job in cup.get("jobs")]


def fail_on(monkeypatch, name, error, when):
    """Have a function of `refereeing` raise, after it has written, on some of its calls."""
    real, calls = getattr(refereeing, name), []

    def failing(*arguments, **named):
        result = real(*arguments, **named)
        calls.append(arguments)
        if when(len(calls), *arguments):
            raise error
        return result

    monkeypatch.setattr(refereeing, name, failing)


def largest_transactions(org, size):
    """Take a league through every action, and give each one's most statements and most rows."""
    client, largest = signed_in(org.player), {}
    thirds = range(size // 3)
    field = [f"Guest{size}x{n} <guest{size}x{n}@example.org>" for n in thirds]
    field += [*(PlayerFactory().username for _ in thirds), *("bot:random" for _ in thirds)]
    body = {"name": "Cup", "game": "free-willy", "format": "league", "rounds": 2}
    body |= {"entrants": field, "clock": {"turn_seconds": DAY}}

    def measure(name, act):
        with measured() as transactions:
            result = act()
            work()
        largest[name] = max(t.statements for t in transactions), max(t.rows for t in transactions)
        return result

    def create():
        made = org.post("tournaments/", body, 201)
        return f"/admin/tournaments/tournament/{made['id']}/"

    def post(path, **form):
        form |= fresh(Tournament.objects.get(pk=path.split("/")[4]))
        assert client.post(path, form | {"seconds": 600}).status_code == 302

    unwanted = measure("create", create)
    measure("delete", lambda: post(unwanted + "delete/", post="yes"))
    here = create() + "tables/"
    measure("draw", lambda: post(here, do="draw"))
    first = Round.objects.filter(status="draft").first()
    measure("publish", lambda: post(here, do=f"publish {first.pk}"))
    measure("follow", lambda: sweeping.sweep(MAIL))
    for action in ("nudge", "extend", "adjudicate"):
        measure(action, lambda action=action: post(here, do=action))
    Table.objects.update(due=1)
    measure("deadlines", sweep)
    for match_id in Match.objects.filter(status="active").values_list("id", flat=True):
        for seat in range(3):
            refereeing.resign_seat(match_id, seat)
    measure("ratings", updating.catch_up)
    measure("sign-off", lambda: post(here, do="sign-off"))
    measure("finish", lambda: post(here, do="finish"))
    Match.objects.update(undispatched_since=None)
    News.objects.all().delete()
    TournamentNotice.objects.all().delete()
    return largest


@pytest.mark.slow
def test_no_transaction_grows_with_the_field(real_commits, org, settings, monkeypatch):
    settings.SPYHOP_NOTICE_DELAY = 0
    # So that both fields fill a step.
    monkeypatch.setattr(announcing, "_ENTRANTS_A_STEP", 8)
    monkeypatch.setattr(deleting, "_ENTRANTS_A_STEP", 8)
    monkeypatch.setattr(updating, "_ROWS_AT_ONCE", 8)
    monkeypatch.setattr(followers, "_DISPATCHED_AT_ONCE", 8)
    # These insert or mark a row for each entrant or table, in one statement.
    in_bulk = {"create", "nudge", "extend"}

    small, large = largest_transactions(org, 24), largest_transactions(org, 72)

    for action, (statements, rows) in large.items():
        # Who sits with whom changes a step a little. Three times the field would change it a lot.
        assert statements <= min(100, 1.5 * small[action][0] + 15), action
        assert action in in_bulk or rows <= 1.5 * small[action][1] + 15, action


def test_a_roster_of_a_thousand_goes_in_with_as_few_statements_as_one_of_ten(real_commits, event):
    counts = []
    for size in (10, 1000):
        lifecycle.announce((cup := event(0)).row, cup.by)
        roster = [Candidate(f"P{n}", f"p{n}@example.net") for n in range(size)]
        with measured() as transactions:
            entries.enter(cup.row, roster, cup.by)
        counts.append([one.statements for one in transactions])

    assert counts[0] == counts[1]
    assert pending(cup) == ["Writing invitations: 0 of 1,000"]


def test_the_desk_reads_the_results_for_its_answer_with_no_lock(real_commits, event, monkeypatch):
    (cup := event(3, round_count=1).start()).settle()
    was_locked = []

    def results(tournament):
        was_locked.append(connection.in_atomic_block)
        return Results(tournament)

    monkeypatch.setattr(actions, "Results", results)

    assert "nothing left to play" in press(cup, f"confirm {cup.entrants[0].pk}")
    assert "That was the last round." in press(cup, "sign-off")
    assert was_locked == [False, False]


def test_the_desk_answers_at_once_and_shows_progress_until_the_worker_is_done(event):
    cup = event(28, game="free-willy")
    press(cup, "announce")
    assert "The draft is being drawn" in press(cup, "draw") and not Round.objects.exists()
    press(cup, "draw")
    assert pending(cup) == ["Writing invitations: 0 of 28", "Drawing"]
    work()

    page = press(cup, f"publish {Round.objects.get().pk}")

    assert "The tables are being set up" in page and "progress.js" in page
    for too_early in ("sign-off", "finish", "adjudicate"):
        assert "still being set up" in press(cup, too_early)
    for _ in range(3):
        one_step()
    shown = signed_in(cup.by).get(desk(cup, "steps") + "?progress").text
    assert "Starting matches: 2 of 7" in shown and "data-pending" in shown
    assert Match.objects.count() == 2
    work()
    assert (pending(cup), len(cup.unfinished())) == ([], 7)
    assert "progress.js" not in signed_in(cup.by).get(desk(cup, "steps")).text


def test_only_its_organiser_sees_a_tournaments_jobs(event, ana, visitor):
    cup = published(event(4))

    visitor.get(cup.route + "jobs/", 401)
    ana.get(cup.route + "jobs/", 403)
    assert cup.get("jobs")[0] == {
        "kind": "invite",
        "text": "Writing invitations: 0 of 4",
        "done": 0,
        "total": 4,
        "failure": None,
    }


def test_a_request_makes_its_matches_with_no_worker_and_leaves_it_a_long_league(event, monkeypatch):
    monkeypatch.setattr(runner, "_MOST_FOR_A_REQUEST", 2)
    cup = event(8, format="league", round_count=3)

    cup.org.post(cup.route + "start/")

    made = [[bool(table["match"]) for table in one["tables"]] for one in cup.get("rounds")]
    assert made == [[True] * 2, [False] * 2, [False] * 2]
    sweep()
    assert len(cup.unfinished()) == Match.objects.count() == 6


def test_an_extension_that_is_cut_short_goes_on_and_reaches_each_clock_once(
    days, event, monkeypatch
):
    cup = event(36, turn_seconds=HOUR, round_seconds=HOUR).start()
    fail_on(monkeypatch, "extend_clocks", OperationalError(), lambda call, *_: call == 6)
    assert "Extended 9 tables by 1 day." in press(cup, "extend", seconds=DAY)
    assert "still extending clocks" in press(cup, "extend", seconds=DAY)

    sweep()
    assert pending(cup) == ["Extending clocks: 4 of 9"]
    sweep()

    [shown] = cup.get("rounds")
    clocks = {cup.org.read({"id": table["match"]})["deadline"] for table in shown["tables"]}
    assert clocks == {table["deadline"] for table in shown["tables"]}
    assert clocks == {"2027-01-05T13:00:00.000Z"}


def test_a_step_that_two_workers_have_read_is_done_by_one(event):
    cup = published(event(4))
    copies = [Job.objects.filter(kind="invite").get() for _ in range(2)]

    announcing.announce_entries(copies[0])
    with pytest.raises(runner.Superseded):
        announcing.announce_entries(copies[1])

    assert TournamentNotice.objects.count() == len(cup.entrants)


def test_tournaments_take_steps_in_turn(event):
    large, small = published(event(48)), published(event(4))

    work()

    order = list(Match.objects.order_by("created_at").values_list("table__round__tournament"))
    assert order.index((small.row.pk,)) <= 2 and order.count((large.row.pk,)) == 12


def test_a_table_that_raises_is_shown_and_tried_again_and_holds_up_nothing_else(
    days, event, monkeypatch, caplog
):
    cup, other = event(24).start(), event(8).start()
    broken = cup.unfinished()[1].match_id
    faulty = {broken}
    fail_on(monkeypatch, "adjudicate", KeyError("a hand"), lambda _, match: match in faulty)
    for one in (cup, other):
        press(one, "adjudicate")

    work()

    page = press(cup, "nudge")
    assert "This failed. Spyhop met an unexpected error (KeyError)." in page
    assert "a hand" not in page and caplog.records[-1].exc_info
    assert all(
        event_store.read(table.match_id).state.is_adjudicated for table in other.unfinished()
    )
    for _ in range(2):
        days.skip(30)
        work()
    left = [
        t.match_id
        for t in cup.unfinished()
        if not event_store.read(t.match_id).state.is_adjudicated
    ]
    assert (left, pending(cup)) == ([broken], ["Handing tables to stand-ins: 5 of 6"])
    faulty.clear()
    days.skip(30)
    work()
    assert event_store.read(broken).state.is_adjudicated and pending(cup) == []


def test_a_draw_that_is_refused_says_why_and_is_not_pending(event):
    cup = event(3)
    press(cup, "draw")
    entries.withdraw(cup.entrants[0], cup.by)

    work()

    page = signed_in(cup.by).get(desk(cup, "draw")).text
    assert "This failed. A tournament of White Whale takes 3 to 1,000 entrants, not 2." in page
    assert pending(cup) == []
    entries.confirm(cup.entrants[0], cup.by)
    assert "This failed" not in press(cup, "draw")


def test_a_draw_outlives_confirmations_and_is_made_again_after_a_withdrawal(event, monkeypatch):
    cup, draw, draws = event(9), drafts.background.call, []
    meanwhile = [entries.withdraw, entries.confirm]

    def slow_draw(*arguments):
        meanwhile[len(draws)](cup.entrants[len(draws)], None)
        draws.append(draw(*arguments))
        return draws[-1]

    monkeypatch.setattr(drafts.background, "call", slow_draw)
    drafts.draw(cup.row, cup.by)

    assert [sum(map(len, seating)) for seating in draws] == [9, 8]
    assert Round.objects.get().seating == draws[1]


def test_finishing_stops_the_pending_work(event):
    cup = event(8).start()
    press(cup, "nudge")
    cup.settle()

    press(cup, "finish")

    assert pending(cup) == ["Ranking the entrants"]
    work()
    assert TournamentNotice.objects.filter(content__contains="The tournament is over").count() == 8


def test_deleting_stops_the_invitations_and_tells_only_those_who_had_one(post, event, monkeypatch):
    monkeypatch.setattr(announcing, "_ENTRANTS_A_STEP", 2)
    cup = event(6)
    lifecycle.announce(cup.row, cup.by)
    one_step()
    invitations = post.collect()
    one_step()

    signed_in(cup.by).post(desk(cup, "delete"), {"post": "yes"})

    cup.org.get(cup.route, 404)
    assert signed_in(cup.by).get(desk(cup, "steps")).status_code == 404
    work()
    told = [(letter.to, "called off" in letter.headline) for letter in post.collect()]
    assert sorted(told) == sorted((letter.to, True) for letter in invitations) and len(told) == 2
    assert not (Tournament.objects.exists() or Entrant.objects.exists() or Job.objects.exists())


def test_an_entry_that_is_a_duplicate_stops_publishing_or_if_too_late_is_withdrawn(event):
    cup = event(3, game="free-willy")
    [twin] = entries.enter(cup.row, [Candidate("Twin", "twin@example.org")], cup.by)
    second = {"user": cup.players[0], "email": twin.address, "verified": True}
    address = EmailAddress.objects.create(**second)
    assert cup.org.post(cup.route + "start/", status=409)["code"] == "no_account"
    address.delete()
    published(cup)

    EmailAddress.objects.create(**second)
    work()

    [table] = cup.unfinished()
    assert [*event_store.read(table.match_id).state.resigned] == [table.seats.index(twin.pk)]
    assert cup.standing(twin)["status"] == "withdrawn"


def test_someone_who_leaves_before_their_match_is_made_gets_no_account_and_no_mail(event):
    cup = event(3, game="free-willy")
    [gran] = entries.enter(cup.row, [Candidate("Gran", "gran@example.org")], cup.by)
    published(cup)

    entries.withdraw(gran, None)
    personal_data.delete(cup.players[0])
    work()

    assert len(event_store.read(cup.unfinished()[0].match_id).state.resigned) == 2
    sweeping.sweep(MAIL)
    assert not Player.objects.filter(email=gran.address)
    assert set(Letter.objects.values_list("thread__address", flat=True)) == {
        one.email for one in cup.players[1:]
    }


def test_tables_that_an_earlier_release_left_without_matches_get_them(event):
    cup = published(event(8))
    while not Table.objects.exists():
        one_step()
    Job.objects.all().delete()

    sweep()

    assert len(cup.unfinished()) == 2


def test_a_tournaments_news_does_not_hold_up_other_players_mail(post, event, monkeypatch):
    monkeypatch.setattr(followers, "_PLAYERS_MATCHES_A_PASS", 2)
    monkeypatch.setattr(followers, "_TOURNAMENT_MATCHES_A_PASS", 2)
    event(16).start()
    post.days.skip(1)
    match = MatchFactory()

    sweeping.sweep(MAIL)

    assert Letter.objects.filter(thread__match=match.id).exists()
    assert MAIL.follower.unhandled().count() == 2


def test_a_tournament_that_cannot_be_scheduled_is_tried_again_and_holds_up_no_other(
    days, event, monkeypatch, caplog
):
    broken, sound = (event(4, round_count=1, auto_advance=True).start() for _ in range(2))
    for cup in (broken, sound):
        cup.settle()

    def failing_lock(tournament):
        if tournament == broken.row:
            raise ValueError
        return locked(tournament)

    monkeypatch.setattr(scheduling, "_retry_at", {})
    with monkeypatch.context() as patch:
        patch.setattr(scheduling, "locked", failing_lock)
        work()
        work()

    assert [cup.results.tournament.status for cup in (broken, sound)] == ["running", "finished"]
    assert [record.exc_info[0] for record in caplog.records] == [ValueError]
    days.skip(30)
    work()
    assert broken.results.tournament.status == "finished"


@pytest.mark.parametrize("interruption", ["a crash", "a ruling"])
def test_ratings_that_are_interrupted_end_up_right(days, event, monkeypatch, interruption):
    cup = event(8, format="league", round_count=3).start()
    cup.settle()
    updating.catch_up()
    first, last = Table.objects.first(), Table.objects.last()
    press(cup, f"result {first.pk}", reason="Appeal", place0=4, place1=3, place2=2, place3=1)
    monkeypatch.setattr(updating, "_ROWS_AT_ONCE", 3)

    def interrupted(batches):
        monkeypatch.setattr(updating, "paced", iter)
        yield next(batches)
        if interruption == "a crash":
            raise SystemExit
        press(cup, f"result {last.pk}", reason="Too", place0=2, place1=1, place2=1, place3=1)
        yield from batches

    monkeypatch.setattr(updating, "paced", interrupted)
    with contextlib.suppress(SystemExit):
        updating.catch_up()
    assert RATINGS.unhandled().exists()
    updating.catch_up()

    assert not RATINGS.unhandled().exists()
    assert updating.rebuild(check_only=True) == []
    assert Counter(Rating.objects.values_list("is_latest", flat=True)) == {True: 8, False: 16}


def test_nobody_goes_on_from_a_knockout_whose_tables_are_still_being_made(event):
    cup = event(8, format="knockout")

    lifecycle.start(cup.row, cup.by)

    assert not Table.objects.exists()
    assert knockout.survivors(Results(cup.row)) == []
