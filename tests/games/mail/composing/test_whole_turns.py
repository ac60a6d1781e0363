"""A notice leads with what is wanted, and one number in reply plays a whole turn."""

import re
from html import unescape
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from games.engine.contract.events import Clock
from games.mail.models import ReplyToken
from games.titles import TITLES
from tests.games.mail.by_numbers import play_by_numbers
from tests.games.matches.scripted import dealt
from tests.games.titles.samples import OPTIONS
from tests.passing_time import DAY, HOUR

pytestmark = pytest.mark.any_database


def buttons(letter):
    """The address and the filled-in body of each mailto: link."""
    links = (urlsplit(unescape(one)) for one in re.findall(r'href="(mailto:[^"]+)"', letter.html))
    return [(unquote(link.path), parse_qs(link.query).get("body", [""])[0]) for link in links]


def preview(letter):
    return unescape(re.search(r"display:none[^>]*>\[Spyhop\] ([^<\u200c]+)", letter.html)[1])


def whales_notice(post, players, whale, boat):
    """The Whale is to swim, from beside boat 1. Boat 2 is far off."""
    match = dealt([one.player for one in players], whale, boat, "rope rope rope")
    for player, moves in zip(players, ("start e5", "end", "move i9, end"), strict=True):
        player.move(match, *moves.split(", "))
    return match, post.one()


def test_the_deadline_comes_first_then_the_picture_then_the_choices(new_hunt):
    notice = new_hunt(clock=Clock(3 * DAY, 0)).notice
    deadline = "Reply by Thursday 7 January at 12:00 UTC (in 3 days)."

    assert preview(notice) == f"It is your turn. {deadline}"
    assert notice.text.split("\n\n")[1] == deadline
    assert notice.text.split("\n\n")[2].startswith("YOUR CHOICES\n[1] ")
    shown = notice.html.partition("<h1")[2]
    places = [
        shown.index(one) for one in (deadline, "<img", "mailto:", "What happened", "Your hand")
    ]
    assert places == sorted(places)


def test_a_digest_opens_with_the_first_deadline(post, new_hunt, ben):
    ben.patch("me/mail/", {"notices": "digest"})
    for days in (5, 3):
        new_hunt(clock=Clock(days * DAY, 0))

    assert preview(post.one(20 * HOUR)) == (
        "There is news of 2 matches. Your move is wanted in 2 of them, "
        "and the first deadline is Thursday 7 January at 12:00 UTC."
    )


@pytest.mark.parametrize("number", [1, 5])
def test_a_button_fills_in_a_reply_that_plays_the_whole_turn(post, hunt, number):
    address, body = buttons(hunt.notice)[number - 1]

    post.send(hunt.notice.reply_with(body, To=address, In_Reply_To=None))

    assert ", ".join(hunt.played()) == body == hunt.notice.choices[number - 1]
    assert hunt.played()[-1] == "end"


def test_a_number_in_a_notice_that_offered_single_moves_still_plays_that_move(post, hunt):
    ReplyToken.objects.filter(token=hunt.notice.token).update(choices=["move f5", "end"])
    again = post.answer(hunt.notice, "board")

    post.answer(hunt.notice, "1")

    assert again.token != hunt.notice.token and hunt.played() == ["move f5"]


def test_the_whales_turn_is_one_reply_when_no_boat_has_to_be_asked(post, ana, ben, cy):
    hands = "charge submerge dive dive", "rope harpoon harpoon"
    match, notice = whales_notice(post, (ana, ben, cy), *hands)

    receipt = post.answer(notice, "1")

    assert "charge 1, submerge, end." in receipt.text and "Not played" not in receipt.text
    assert ana.read(match)["waiting_on"] == [1]


def test_an_attack_that_must_be_answered_is_no_mistake_and_1_then_finishes(post, ana, ben, cy):
    hands = "charge submerge dive dive", "sprint harpoon harpoon"
    match, notice = whales_notice(post, (ana, ben, cy), *hands)

    mails = {mail.to: mail for mail in post.send(notice.reply("1"))}
    receipt = mails[notice.to]
    assert 'pauses before "submerge".' in receipt.text and "Not played" not in receipt.text
    mails = {mail.to: mail for mail in post.send(mails[ben.player.email].reply("1"))}
    assert "and got away." in mails[notice.to].text
    assert "You played: submerge, end." in post.answer(mails[notice.to], "1").text
    assert ana.read(match)["view"]["turn"] == 1


def test_a_proposal_has_a_button_for_yes_above_the_choices(post, hunt):
    proposal = post.answer(hunt.notice, "maybe 5?")
    address, body = buttons(proposal)[0]

    post.send(proposal.reply_with(body, To=address, In_Reply_To=None))

    assert (body, hunt.played()) == ("yes", ["end"])


@pytest.mark.parametrize("title", TITLES.values(), ids=TITLES)
def test_a_match_is_played_to_its_end_by_replying_1(post, monkeypatch, title):
    monkeypatch.setattr("games.mail.composing.match_text._drawn", lambda art: b"")

    counts = play_by_numbers(
        post, title, title.seat_counts[0], lambda count: 1, options=OPTIONS[title.slug]["least"]
    )

    assert counts["turns"] <= counts["replies"] <= 1.25 * counts["turns"]
