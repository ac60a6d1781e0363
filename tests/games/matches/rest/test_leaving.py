"""Resigning one seat of several, and answering a request to call a match off."""

import pytest
from msgspec.structs import replace

from games.engine.match.event_stream import link_for
from games.engine.match.record import FalseRecord, read_record, verify
from games.matches.store.rebuild import rebuild_all
from tests.api import play_out
from tests.factories import MatchFactory
from tests.passing_time import DAY, HOUR


def statuses(match):
    return [seat["status"] for seat in match["seats"]]


def test_one_seat_at_a_shared_screen_resigns_alone_and_the_other_plays_on(ana, ben):
    match = ana.create(["ana", "ana", "ben"])
    ben.act(match, "join")

    left = ana.act(match, "resign", seat=0)

    assert (statuses(left), left["you"]["seat"]) == (["resigned", "seated", "seated"], 1)
    assert ana.act(match, "resign", seat=0)["version"] == left["version"]
    assert ana.act(match, "resign")["result"]["places"] == [3, 2, 1]


def test_the_seat_that_is_not_to_move_can_be_the_one_to_resign(ana):
    match = ana.create(["ana", "ana"])
    [mover] = match["waiting_on"]

    assert ana.act(match, "resign", seat=1 - mover)["result"]["winners"] == [mover]


@pytest.mark.parametrize(("seat", "status"), [(2, 403), (9, 403), (-1, 400), ("Gran", 400)])
def test_nobody_resigns_a_seat_that_is_not_theirs(ana, seat, status):
    match = ana.create(["ana", "ana", "bot:random"])

    assert "seat" in ana.act(match, "resign", status, seat=seat)["detail"]
    assert statuses(ana.read(match)) == ["seated"] * 3


def test_a_withdrawal_ends_one_request_and_a_refusal_ends_them_all(ana, ben, cy):
    match = MatchFactory(players=[ana.player, ben.player, cy.player])
    ana.act(match, "cancel")
    ben.act(match, "cancel")

    assert ana.act(match, "cancel/withdraw")["cancel_requests"] == [1]
    assert cy.act(match, "cancel")["status"] == "active"
    assert ana.act(match, "cancel/decline")["cancel_requests"] == []
    assert ana.act(match, "cancel")["status"] == "active"
    texts = [event["text"] for event in cy.events(match)]
    assert "ana withdrew the request to cancel the match." in texts
    assert "ana declined to cancel the match, so it goes on." in texts


@pytest.mark.parametrize("answer", ["cancel/withdraw", "cancel/decline"])
def test_only_a_player_answers_and_with_nothing_to_answer_nothing_is_stored(ana, ben, cy, answer):
    public, private = (
        MatchFactory(players=[ana.player, ben.player], visibility=v) for v in ("public", "private")
    )

    assert ana.act(public, answer)["version"] == public.state.version
    ana.act(public, "cancel")
    assert cy.act(public, answer, 403)["code"] == "not_seated"
    cy.act(private, answer, 404)
    ben.act(public, "cancel")
    assert ana.act(public, answer, 409)["code"] == "not_active"


def test_asking_again_and_again_is_bounded_and_moves_no_decision_or_clock(ana, ben, days):
    clock = {"turn_seconds": DAY, "bank_seconds": HOUR}
    match = ana.create(["ana", "ben"], clock=clock)
    ben.act(match, "join")

    def standing():
        return [(seen["you"], seen["clocks"]) for seen in (ana.read(match), ben.read(match))]

    before, version = standing(), ana.read(match)["version"]
    for answerer, answer in ((ben, "decline"), (ana, "withdraw"), (ana, "decline")):
        days.skip(HOUR)
        ana.act(match, "cancel")
        answerer.act(match, f"cancel/{answer}")

    assert ana.act(match, "cancel", 409)["code"] == "asked_too_often"
    assert (standing(), ana.read(match)["version"]) == (before, version + 6)
    ben.act(match, "cancel")
    assert ana.act(match, "cancel")["status"] == "cancelled"


def test_a_player_who_has_asked_too_often_can_ask_again_in_the_next_turn(ana, ben):
    match = MatchFactory(players=[ana.player, ben.player])
    for action in ("cancel", "cancel/withdraw") * 3:
        ana.act(match, action)
    ana.act(match, "cancel", 409)

    play_out(match, ana, ben, limit=1)

    assert ana.act(match, "cancel")["cancel_requests"] == [0]


def test_declining_does_not_put_off_the_day_when_a_silent_match_can_be_cancelled(ana, ben, days):
    match = MatchFactory(players=[ana.player, ben.player])
    days.skip(13 * DAY)
    for player, action in ((ana, ""), (ana, "/withdraw"), (ana, ""), (ben, "/decline")):
        player.act(match, f"cancel{action}")
    days.skip(DAY)

    assert ana.act(match, "cancel")["status"] == "cancelled"


def test_a_record_with_these_answers_is_true_and_one_with_no_request_is_false(ana, ben):
    match = MatchFactory(players=[ana.player, ben.player])
    for player, action in ((ana, ""), (ana, "/withdraw"), (ana, ""), (ben, "/decline")):
        player.act(match, f"cancel{action}")
    ana.act(match, "resign")
    record = read_record(ana.read(match, "record/"))

    assert verify(match.title, record)
    assert [found for _, found in rebuild_all(check_only=True)] == [None]
    for kind in ("cancel.withdrawn", "cancel.declined"):
        events, first = list(record.events), match.state.version
        events[first] = replace(events[first], type=kind)
        for n in range(first, len(events)):
            link = link_for(match.secret, events[n - 1].link, events[n])
            events[n] = replace(events[n], link=link)
        with pytest.raises(FalseRecord, match=f"Event {first + 1} .* nothing that came before"):
            verify(match.title, replace(record, events=tuple(events)))
