from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from games.analysis import playtests
from games.analysis.housekeeping import delete_playtests
from games.analysis.models import Playtest
from games.engine.match.simulation import SimulationTotals
from games.engine.refusals import OverLimit
from games.lab.playtest import MATCHES, MAX_MOVES
from games.titles import TITLES
from games.variants.saving import save_variant
from tests.factories import PlayerFactory
from tests.games.lab.test_playtest import ENDLESS_BOARD
from tests.games.web.test_variant_editor import HUNT, Editor

pytestmark = pytest.mark.django_db

RACE = TITLES["free-willy"]


def race(spin, seats=2):
    board = RACE.options.defaults["board"] | {"spinner": [spin]}
    return {seats: RACE.options.read({"board": board}, seats)}


def nearly_done(matches=MATCHES - 1, moves=0):
    """Spare the test all but the last match of each playtest."""
    for row in Playtest.objects.all():
        totals = playtests._totals(row)
        totals.add(
            SimulationTotals(matches, totals.wins, moves=moves, rounds=Counter({5: matches}))
        )
        row.totals = playtests._encoded(totals)
        row.save()


def play_all():
    while playtests.play_due():
        pass


def test_the_editors_button_has_an_unsaved_variant_played_beside_the_standard_game():
    editor = Editor(HUNT).press("playtest", radius=3, seat_counts=[3])
    assert "The bots are still playing, and have finished 0 matches." in editor.answer.text
    nearly_done()

    play_all()

    editor.reload()
    [report] = editor.texts("//*[@id='playtest']")
    assert "With 3 players A typical match lasts" in report
    assert "In the standard game they go" in report
    assert "From 1,000 matches." in report
    assert sorted(row.options["radius"] for row in Playtest.objects.all()) == [3, 5]
    assert set(Playtest.objects.values_list("asked_by", "due_at")) == {("", None)}
    assert "typical match" not in editor.press("", radius=4).answer.text


def test_a_variants_page_says_when_matches_do_not_end(client):
    options = {"board": ENDLESS_BOARD}
    variant = save_variant(PlayerFactory(), RACE, name="Maze", options=options, seat_counts=[2])
    page = f"/games/free-willy/variants/{variant.id}/"
    assert client.post(f"{page}playtest/")["Location"] == f"{page}#playtest"
    nearly_done(matches=0, moves=MAX_MOVES - 1)

    play_all()

    shown = client.get(page).text
    assert "No match ended before play was stopped at the limit." in shown
    assert "says little about the balance" in shown


def test_those_who_ask_take_turns_and_what_is_known_is_not_played_again():
    for spin in (1, 2, 3):
        playtests.request_playtests(RACE, race(spin), "ana")
    for spin in (3, 4):
        playtests.request_playtests(RACE, race(spin), "ben")
    nearly_done()
    assert Playtest.objects.count() == 5

    playtests.play_due(), playtests.play_due()

    waiting = Playtest.objects.exclude(due_at=None).values_list("asked_by", flat=True)
    assert list(waiting) == ["ana"] * 3


def test_one_asker_cannot_fill_the_queue(settings):
    settings.SPYHOP_RATE_LIMIT = True
    for spin in (1, 2, 3):
        playtests.request_playtests(RACE, race(spin) | race(spin, 3) | race(spin, 4), "cy")

    with pytest.raises(OverLimit, match="12 playtests that the bots have yet to finish"):
        playtests.request_playtests(RACE, race(4), "cy")
    playtests.request_playtests(RACE, race(4), "dee")


def test_a_playtest_that_fails_says_so_holds_up_no_other_and_can_be_asked_for_again():
    playtests.request_playtests(RACE, race(1), "ana")
    nearly_done()
    Playtest.objects.filter(options__board__spinner=[1]).update(options={"board": 1})

    play_all()

    [finding] = playtests.findings(RACE, race(1))
    assert (finding.has_failed, finding.is_running) == (True, False)
    playtests.request_playtests(RACE, race(1), "ana")
    assert playtests.findings(RACE, race(1)) == [(2, 0, [], True, False)]


def test_playtests_are_kept_for_30_days():
    playtests.request_playtests(RACE, race(1), "ana")

    for days, left in ((29, 2), (31, 0)):
        delete_playtests(timezone.now() + timedelta(days=days))
        assert Playtest.objects.count() == left
