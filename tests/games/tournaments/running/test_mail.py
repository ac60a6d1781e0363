"""An event's own mail, and entrants who have only that."""

import re
from decimal import Decimal

from accounts.models import Player
from games.tournaments.models import Entrant
from games.tournaments.running import entries, lifecycle, rulings, tables
from games.tournaments.running.entries import Candidate
from tests.games.tournaments.conftest import work
from tests.passing_time import HOUR

GRAN = "gran@example.org"


def invite(cup, *addresses):
    entries.enter(cup.row, [Candidate("Gran Smith", address) for address in addresses], cup.by)
    lifecycle.announce(cup.row, cup.by)
    work()


def test_a_stranger_confirms_once_and_then_plays_by_reply_with_no_join(post, event, settings):
    cup = event(0, round_count=2)
    entries.enter(cup.row, [Candidate(bot="random")] * 2, cup.by)
    invite(cup, GRAN)
    invitation = post.one()
    assert invitation.headline == "org has entered you in a tournament: Cup."
    assert "- Tie-breaks: Matches won" in invitation.text

    assert "play as Gran Smith" in post.answer(invitation, "Join").headline
    cup.start()
    begun, notice = sorted(post.collect(), key=lambda letter: bool(letter.choices))

    assert Entrant.objects.get(address=GRAN).is_confirmed
    assert "Round 1, table 1, with Random bot" in begun.text and "not confirmed" not in begun.text
    assert invitation["Message-ID"] in begun["References"] and "HOW TO PLAY" in notice.text
    assert "reply to a mail of the match itself" in post.answer(begun, notice.example).text
    assert "You played: " in post.answer(notice, notice.example).text


def test_invitations_are_outside_the_cap_but_respect_a_refusal(post, event, settings, ana):
    settings.SPYHOP_RATE_LIMIT = True
    ana.create(["ana", GRAN])
    post.answer(post.one(), "unsubscribe")
    cup = event(0)

    invite(cup, GRAN, *(f"p{number}@example.net" for number in range(25)))

    assert len(post.collect()) == 25
    assert Entrant.objects.get(address=GRAN).is_withdrawn


def test_declining_withdraws_and_makes_no_account(post, event):
    invite(event(0), GRAN)
    invitation = post.one()
    assert post.send(invitation.reply("decline", From="other@example.org", Subject="Re: x"))
    assert not Entrant.objects.get().is_withdrawn

    post.answer(invitation, "Decline")

    assert Entrant.objects.get().is_withdrawn and not Player.objects.filter(email=GRAN)


def test_someone_who_has_not_confirmed_is_seated_and_told_so(post, event):
    cup = event(2)
    invite(cup, GRAN)
    post.collect()

    cup.start()

    assert any("You have not confirmed yet" in one.text for one in post.collect() if one.to == GRAN)
    assert "Gran Smith" in str(cup.org.read({"id": cup.unfinished()[0].match_id})["seats"])


def test_a_nudge_a_ruling_and_the_end_are_mailed_to_those_they_concern(post, event):
    cup = event(3, round_count=1).start()
    post.collect()
    [table] = cup.unfinished()
    whale, boat, _ = (cup.results.entrants[one] for one in table.seats)

    tables.nudge(cup.row, [table.pk], cup.by)
    assert (post.one().to, post.collect(HOUR)) == (whale.player.email, [])
    rulings.penalise(boat, Decimal(1), "<b>Rude</b>\nend", cup.by)
    ruling = post.one()
    assert (ruling.to, "<b>" in ruling.html) == (boat.player.email, False)
    assert f"- The ruling: {boat} loses 1 point.\n- The reason: <b>Rude</b> end" in ruling.text
    cup.settle()
    post.collect()
    cup.advance()

    ends = {letter.to: letter.headline for letter in post.collect()}
    assert len(ends) == 3 and ends[whale.player.email].endswith("Your rank is 1 of 3.")


def test_once_play_has_begun_only_the_word_withdraw_withdraws(post, event):
    cup = event(3).start()
    post.collect()
    rulings.penalise(cup.entrants[0], Decimal(1), "Slow", cup.by)
    ruling = post.one()
    for protest in ("No.\n\nThat is unfair.", "Decline"):
        assert 'reply "withdraw"' in post.answer(ruling, protest).text
    assert len(cup.results.active) == 3

    answers = post.send(ruling.reply("Withdraw"))

    assert len(cup.results.active) == 2
    assert any("and resigned any running match" in one.headline for one in answers)


def test_deleting_an_announced_event_tells_its_entrants(post, event, client):
    invite(cup := event(0), GRAN)
    post.collect()
    client.force_login(cup.by)

    client.post(f"/admin/tournaments/tournament/{cup.row.pk}/delete/", {"post": "yes"})
    work()

    assert "called off" in post.one().headline and not Entrant.objects.exists()


def test_the_final_ranks_count_one_point_in_the_singular(post, event):
    (cup := event(2, game="free-willy", round_count=1).start()).settle()
    winner = next(one for one in cup.entrants if cup.standing(one)["rank"] == 1)
    rulings.penalise(winner, Decimal(5), "Late", cup.by)

    lifecycle.finish(cup.row, cup.by)
    work()

    finals = [one.text for one in post.collect() if "The tournament is over" in one.text]
    assert finals and all(re.search(r"with 1 point\b.*with 0 points", one, re.S) for one in finals)
