"""Ana blocks Ben."""

import pytest

from accounts.models import Block
from games.matches.play import talk
from games.web import personal_data
from tests.factories import MatchFactory
from tests.games.tournaments.jobs.transactions import measured
from tests.games.web.double_submit.forms import Browser


def block(api, name="ben", method="PUT"):
    return api.send(method, f"me/blocks/{name}/").status_code


def test_a_block_is_made_listed_and_undone_over_rest(ana, ben):
    assert [block(ana, name) for name in ("BEN", "ben", "ana", "nobody")] == [204, 204, 400, 404]
    assert (ana.get("me/blocks/")["results"], ben.get("me/blocks/")["results"]) == (["ben"], [])
    assert personal_data.export_data(ana.player)["blocked"] == ["ben"]
    assert "unblock them" in ana.create(["ana", "ben"], status=400)["detail"]

    assert block(ana, method="DELETE") == 204

    assert ben.create(["ben", "ana"])


def test_a_block_is_made_on_a_profile_or_in_talk_and_undone_in_settings(ana, ben):
    match, anas = MatchFactory(players=[ana.player, ben.player]), Browser(ana.player)
    talk.say(match.id, ben.player, text="Landlubber")

    for page in ("/players/ben/", f"/matches/{match.id}/"):
        anas.press(page, "Block")
        assert ana.read(match, "talk/")["results"] == []
        anas.press("/settings/", "Unblock")
        assert len(ana.read(match, "talk/")["results"]) == 1


def test_an_invitation_by_name_or_a_rematch_is_refused_as_for_a_suspension(suspend, ana, ben, cy):
    match = MatchFactory(players=[ana.player, ben.player])
    ana.act(match, "resign")
    block(ana)
    suspend(cy.player)

    refusal = ben.create(["ben", "ana"], status=400)

    assert str(refusal).replace("ana", "cy") == str(ben.create(["ben", "cy"], status=400))
    assert refusal["detail"] in Browser(ben.player).press(f"/matches/{match.id}/", "Rematch").text


def test_an_invitation_by_address_looks_unanswered_and_reaches_nobody(post, ana, ben):
    block(ana)

    to_ana, to_stranger = (ben.create(["ben", to]) for to in (ana.player.email, "x@example.org"))

    assert to_ana["seats"] == to_stranger["seats"]
    assert [one.to for one in post.collect()] == ["x@example.org"]
    assert ana.get("inbox/")["invitations"] == []


@pytest.mark.parametrize("seats", [["ana", "open"], ["bot:random", "open"]])
def test_he_cannot_join_her_match_even_with_its_link(ana, ben, cy, seats):
    block(ana)
    match = ana.create(seats, visibility="private")

    refusal = ben.act(match, "join", 409, invitation=match["invitation"])
    page = Browser(ben.player).press(f"/matches/{match['id']}/join/{match['invitation']}/", "")

    assert refusal["code"] == "no_seat" and refusal["detail"] in page.text
    assert "block" not in refusal["detail"]
    assert cy.act(match, "join", invitation=match["invitation"])["status"] == "active"


def test_he_cannot_join_a_match_that_she_sits_in_even_by_mail(post, ana, ben, cy):
    block(ana)
    match = cy.create(["cy", "ana", "ben"])
    ana.act(match, "join")
    [invitation] = [one for one in post.collect() if one.to == ben.player.email]

    assert "There is no seat for you" in post.answer(invitation, "join").text
    assert cy.read(match)["status"] == "open"


def test_a_block_parts_them_in_matches_that_have_not_started(ana, ben):
    his = [ben.create(["ben", seat]) for seat in ("ana", ana.player.email)]
    hers, running = (
        ana.create(["ana", "open", "open"]),
        MatchFactory(players=[ana.player, ben.player]),
    )
    ben.act(hers, "join")

    block(ana)

    assert [ben.read(match)["status"] for match in his] == ["cancelled"] * 2
    assert [seat["player"] for seat in ana.read(hers)["seats"]] == ["ana", "open", "open"]
    assert ben.read(running)["status"] == "active"


def test_deleting_an_account_deletes_blocks_both_ways(ana, ben):
    block(ana), block(ben, "ana")

    personal_data.delete(ben.player)

    assert not Block.objects.exists()


def test_no_transaction_grows_with_the_invitations_that_a_block_declines(real_commits, ana, ben):
    largest = []
    for count in (1, 3):
        block(ana, method="DELETE")
        matches = [ben.create(["ben", "ana"]) for _ in range(count)]
        with measured() as transactions:
            block(ana)
        largest.append(max(one.statements for one in transactions))

    assert largest[0] == largest[1]
    assert {ben.read(match)["status"] for match in matches} == {"cancelled"}
