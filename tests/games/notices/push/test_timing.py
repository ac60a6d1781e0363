"""Push goes promptly, live play causes neither push nor mail, and mail follows an unopened push."""

from datetime import time

import pytest

from accounts.players import update
from games.matches.models import News
from games.notices.push.models import Push
from tests.factories import MatchFactory
from tests.games.matches.scripted import dealt
from tests.passing_time import DAY, HOUR, MINUTE

TURN, NOTHING = "Your turn in White Whale", ([], 0)
PUSHED, MAILED = ([TURN], 0), ([], 1)


@pytest.fixture
def hunt(phone, ana, ben, cy):
    """Ben is the Whale and has yet to start. Ana is the first boat."""
    hands = "smash smash dive dive", "harpoon rope sprint", "harpoon keen-eye first-aid"
    return dealt([ben.player, ana.player, cy.player], *hands)


def test_mail_follows_ten_minutes_after_a_push_that_is_not_opened(phone, new_hunt, ana):
    new_hunt(ana.player)

    assert (phone.told(4), phone.told(1)) == (NOTHING, PUSHED)
    assert [phone.told(wait) for wait in (2 * MINUTE, 8 * MINUTE - 1, 1)] == [
        *[NOTHING] * 2,
        MAILED,
    ]
    assert phone.told(DAY) == NOTHING


def test_opening_the_match_saves_the_mail(phone, new_hunt, ana):
    match = new_hunt(ana.player)
    assert (phone.told(5), phone.told(5 * MINUTE)) == (PUSHED, NOTHING)

    phone.report(match, "used")

    assert phone.told(DAY) == NOTHING
    update(ana.player, time_zone="Europe/Paris")
    assert phone.told(DAY) == NOTHING


def test_a_page_that_only_stood_open_saves_no_mail(phone, new_hunt, ana):
    match = new_hunt(ana.player)
    phone.report(match, "used")
    assert phone.told(2 * MINUTE) == PUSHED

    phone.report(match, "left")

    assert phone.told(10 * MINUTE) == MAILED


def test_a_reminder_is_mailed_though_the_first_push_was_opened(phone, new_hunt, ana):
    match = new_hunt(ana.player, clock={"turn_seconds": DAY})
    phone.told(5)
    phone.report(match, "used", "left")
    assert phone.told(HOUR) == NOTHING

    assert phone.told(11 * HOUR) == (["Still your turn in White Whale"], 0)
    assert phone.told(10 * MINUTE) == MAILED


def test_a_digest_leaves_out_the_match_whose_push_was_opened(phone, new_hunt, ana, mailoutbox):
    update(ana.player, notices="digest")
    unopened, opened = new_hunt(ana.player), new_hunt(ana.player)
    phone.pushes(5)
    phone.report(opened, "used")

    phone.pushes(DAY)

    [digest] = [one for one in mailoutbox if one.to == [ana.player.email]]
    assert unopened.id in digest.body and opened.id not in digest.body


def test_mail_still_has_its_ten_minutes_when_quiet_hours_end(phone, new_hunt, ana):
    update(ana.player, quiet_from=time(11), quiet_until=time(13))
    new_hunt(ana.player)

    assert [phone.told(wait) for wait in (HOUR - 1, 1, 10 * MINUTE)] == [NOTHING, PUSHED, MAILED]


def test_mail_waits_no_longer_than_half_of_a_turn(phone, new_hunt, ana):
    new_hunt(ana.player, clock={"turn_seconds": 10 * MINUTE})

    assert (phone.told(5), phone.told(5 * MINUTE - 6)) == (PUSHED, NOTHING)
    assert phone.told(1)[1] == 1


def test_mail_does_not_wait_for_a_service_that_is_failing(phone, new_hunt, ana):
    phone.service.status = 503
    new_hunt(ana.player)
    phone.told(5)

    assert phone.told(115)[1] == 1


def test_someone_who_is_using_the_page_gets_nothing_however_long_they_think(phone, hunt, ben):
    phone.report(hunt, "used")
    ben.move(hunt, "start f2")

    for _ in range(15):
        assert phone.told(MINUTE) == NOTHING
        phone.report(hunt, "used")

    assert (phone.told(2 * MINUTE - 1), phone.told(1)) == (NOTHING, PUSHED)


def test_live_play_causes_no_work(phone, hunt, ben):
    phone.told(2 * MINUTE)
    phone.report(hunt, "used")
    ben.move(hunt, "start f2")

    assert phone.told(MINUTE) == NOTHING
    assert (Push.objects.count(), News.objects.count()) == (0, 0)


def test_someone_who_left_before_their_turn_came_is_told_at_once(phone, hunt, ben):
    phone.report(hunt, "used", "left")
    ben.move(hunt, "start f2")

    assert phone.told(5) == PUSHED


def test_a_match_against_bots_alone_always_has_the_usual_delay(phone, ana):
    match = MatchFactory(game="white-whale", players=[ana.player, "bot:random", "bot:random"])
    ana.move(match, "start f2")
    phone.report(match, "used", "left")
    phone.days.run()

    assert (phone.titles(2 * MINUTE - 1), len(phone.titles(1))) == ([], 1)


def test_someone_who_saw_their_turn_and_looked_away_has_the_usual_delay(phone, hunt, ben):
    ben.move(hunt, "start f2")
    phone.report(hunt, "used", "left")

    assert (phone.told(2 * MINUTE - 1), phone.told(1)) == (NOTHING, PUSHED)


def test_moves_from_a_program_count_as_live_play(phone, hunt, ana, ben):
    phone.report(hunt, "used", "left")
    ben.move(hunt, "start f2")
    phone.days.skip(1)
    legal = (one["move"] for one in ana.read(hunt)["you"]["legal_moves"])
    ana.move(hunt, next(move for move in legal if move.startswith("move ")))

    assert phone.told(2 * MINUTE - 1) == NOTHING
    assert phone.told(1) == (["Your turn is not over in White Whale"], 0)


@pytest.mark.parametrize(("report", "titles"), [("left", ["Free Willy: You won!"]), ("used", [])])
def test_a_result_is_pushed_only_to_someone_who_had_left(phone, ana, ben, report, titles):
    race = MatchFactory(players=[ana.player, ben.player])
    phone.report(race, "used", report)
    ben.act(race, "resign")
    assert phone.titles(5) == titles

    phone.report(race, "used")

    assert (phone.told(2 * MINUTE), phone.told(HOUR)) == (NOTHING, NOTHING)


@pytest.mark.parametrize(
    ("choices", "told"),
    [
        ({"notify_by": "push"}, PUSHED),
        ({"notify_by": "mail"}, MAILED),
        ({"notices": "none"}, PUSHED),
        ({"notify_by": "mail", "notices": "none"}, NOTHING),
    ],
)
def test_a_player_chooses_push_or_mail(phone, new_hunt, ana, choices, told):
    update(ana.player, **choices)
    new_hunt(ana.player)

    assert (phone.told(2 * MINUTE), phone.told(DAY)) == (told, NOTHING)


@pytest.mark.parametrize("status", [403, 410])
def test_push_only_gives_way_to_mail_when_no_device_works(phone, new_hunt, ana, status):
    update(ana.player, notify_by="push")
    phone.service.status = status
    new_hunt(ana.player)

    assert (phone.told(5), phone.told(115)) == (PUSHED, MAILED)
