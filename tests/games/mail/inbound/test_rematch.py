"""`rematch` in reply to a result."""

import pytest

from games.matches.models import Match
from games.matches.play import seating
from games.matches.store import event_store
from tests.factories import MatchFactory
from tests.passing_time import DAY

pytestmark = pytest.mark.usefixtures("brief_ticks")


def results_of(post, *seats):
    """End a match, and return each person's result by name."""
    match = MatchFactory(players=list(seats))
    people = [seat for seat in seats if not isinstance(seat, str)]
    post.collect()
    for player in people[1:] or people:
        seating.resign(match.id, player)
    for player in people[:1]:
        if not event_store.read(match.id).state.is_over:
            seating.resign(match.id, player)
    return {letter.to: letter for letter in post.collect(1)}


def test_players_who_each_ask_for_a_rematch_end_up_in_one_match(post, ana, ben, cy):
    results = results_of(post, ana.player, ben.player, cy.player)
    assert all("body=rematch" in result.html for result in results.values()) and len(results) == 3
    for result in results.values():
        post.deliver(result.reply("rematch"))

    answers = post.collect()

    rematch = event_store.read(Match.objects.exclude(rematch_id="").get().rematch_id)
    assert (Match.objects.count(), rematch.state.status) == (2, "active")
    assert sorted(answer.to for answer in answers) == sorted(results)
    [first] = [answer for answer in answers if answer.choices]
    assert rematch.id in first["Subject"] and "You played" in post.answer(first, "1").text


def test_the_others_are_invited_and_may_join_by_either_mail(post, ana, ben):
    results = results_of(post, ana.player, ben.player)
    sent = {one.to: one for one in post.send(results[ana.player.email].reply("rematch"))}
    assert sent[ana.player.email].headline.startswith("You have offered a rematch.")

    post.answer(sent[ben.player.email], "join")
    again = post.answer(results[ben.player.email], "rematch")

    assert again.headline.startswith("The rematch is on.") and Match.objects.count() == 2


@pytest.mark.parametrize(
    "typed", ["Rematch?", "Good game! Rematch please.\n\nAna", "I'd like a rematch", "Play again"]
)
def test_a_rematch_against_a_bot_starts_with_one_mail(post, ana, typed):
    [result] = results_of(post, ana.player, "bot:casual").values()

    answer = post.answer(result, typed)

    assert answer.headline == "The rematch is on. It is your turn."
    assert post.collect(DAY) == []


@pytest.mark.parametrize("typed", ["No rematch", "Rematch? No thanks", "What a match!", "Thanks"])
def test_other_replies_to_a_result_start_nothing(post, ana, typed):
    [result] = results_of(post, ana.player, "bot:casual").values()

    post.answer(result, typed)

    assert Match.objects.count() == 1


def test_a_match_that_is_being_played_has_no_rematch(post, hunt):
    assert "rematch" not in hunt.notice.html
    assert "still being played" in post.answer(hunt.notice, "rematch").text


def test_joining_a_rematch_by_mail_mixes_entropy_in(post, ana, ben):
    for result in results_of(post, ana.player, ben.player).values():
        post.deliver(result.reply("rematch"))
    post.collect()

    assert event_store.read(Match.objects.exclude(rematch_id="").get().rematch_id).state.entropy
