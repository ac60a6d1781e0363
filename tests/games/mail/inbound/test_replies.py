"""What comes of a reply: moves, commands, mistakes, and mail that is not the player's."""

import re
from html import unescape
from urllib.parse import parse_qsl, unquote

import pytest
from allauth.account.models import EmailAddress

from accounts.cities import OTHER_CITIES
from accounts.time_zones import read_time_zone, time_zones
from games.engine.contract.events import Clock
from games.engine.refusals import BadInput
from games.mail.models import Incoming, Letter
from tests.factories import MatchFactory
from tests.games.mail.clients import CLIENTS
from tests.passing_time import DAY, HOUR


def test_a_list_is_played_and_the_answer_says_what_it_did(post, hunt):
    answer = post.answer(hunt.notice, "Move F4, harpoon, end.")

    assert hunt.played() == ["move f4", "harpoon", "end"]
    assert "- You played: move f4, harpoon, end." in answer.text
    assert "hit points 8 of 10" in answer.text


def test_every_app_plays_the_typed_move_and_an_empty_reply_plays_nothing(post, new_hunt):
    for name in ("outlook_desktop", "apple_mail in HTML alone", "thunderbird_below", "German"):
        hunt = new_hunt()
        [silence] = post.send(CLIENTS[name](hunt.notice, ""))
        [answer] = post.send(CLIENTS[name](hunt.notice, "Move\u00a0e5"))

        assert silence.headline.startswith("We found no move or command.")
        assert (hunt.played(), answer.headline) == (["move e5"], "Your turn is not over yet.")


def test_a_number_means_what_was_printed_beside_it(post, hunt):
    post.answer(hunt.notice, "3")

    assert ", ".join(hunt.played()) == hunt.notice.choices[2]


@pytest.mark.parametrize("has_plus_addresses", [True, False])
def test_a_choice_in_the_html_is_a_link_that_writes_its_reply(
    post, new_hunt, settings, has_plus_addresses
):
    settings.SPYHOP_PLUS_ADDRESSING = has_plus_addresses
    hunt = new_hunt()
    to, query = re.search(r'"mailto:([^?]+)\?([^"]+)', unescape(hunt.notice.html)).groups()
    fields = dict(parse_qsl(query))

    post.send(
        hunt.notice.reply_with(
            fields["body"], To=unquote(to), Subject=fields["subject"], In_Reply_To=None
        )
    )

    assert ", ".join(hunt.played()) == hunt.notice.choices[0]


def test_a_list_with_an_illegal_move_is_not_half_played(post, hunt):
    answer = post.answer(hunt.notice, "move f7, harpoon, end")

    assert hunt.played() == []
    assert '"harpoon" cannot be played' in answer.text and 'Did you mean "move f7"?' in answer.text


@pytest.mark.parametrize(
    ("typed", "why"), [("move a1", "a1 is 5 steps away"), ("mvoe f5", 'Did you mean "move f5"?')]
)
def test_a_mistake_is_told_what_was_read_why_it_failed_and_what_can_be_played(
    post, hunt, typed, why
):
    answer = post.answer(hunt.notice, typed)

    assert answer.headline == "Nothing was played. It is still your turn."
    assert f'We read: "{typed}".' in answer.text and why in answer.text
    assert (hunt.played(), answer.choices) == ([], hunt.notice.choices)
    post.answer(hunt.notice, "move f5")
    assert hunt.played() == ["move f5"]


def test_a_late_reply_plays_nothing_and_gets_the_present_position(post, hunt, ana, ben, cy):
    for api, moves in ((ben, ["end"]), (cy, ["end"]), (ana, ["move f3", "end"])):
        api.move(hunt.match, *moves)

    answer = post.answer(hunt.notice, "move f5")

    assert "the match has moved on" in answer.text and "The Whale (ana): on f3" in answer.text
    assert hunt.played() == ["end"]
    post.answer(answer, "move f5")
    assert hunt.played() == ["end", "move f5"]


def test_a_mail_is_played_and_answered_once_however_often_it_arrives(post, hunt):
    for reply in (hunt.notice.reply("say hi"), hunt.notice.reply("move f5", Message_ID=None)):
        assert len(post.send(reply)) == 1
        assert post.send(reply, recipient=hunt.notice.reply_to) == []

    assert hunt.played() == ["move f5"]


def test_only_the_players_verified_address_can_move_and_only_it_is_written_to(post, hunt, ben, cy):
    EmailAddress.objects.create(user=ben.player, email="unproved@example.org")
    forged = f'"{ben.player.email}" <other@example.org>'
    for sender in (cy.player.email, "unproved@example.org", forged, None):
        [warning] = post.send(hunt.notice.reply("end", From=sender))
        assert (warning.to, hunt.played()) == (ben.player.email, [])

    post.send(hunt.notice.reply("end", From=f"Benjamin <{ben.player.email.upper()}>"))

    assert hunt.played() == ["end"]


def test_an_international_domain_is_the_same_in_either_spelling(post, ana):
    match = ana.create(["ana", "oma@bücher.example"])

    post.send(post.one().reply("join", From="Oma <oma@xn--bcher-kva.example>"))

    assert ana.read(match)["status"] == "active"


def test_with_no_token_of_ours_nothing_is_played_or_answered(post, hunt):
    for to in ("turn@localhost", f"turn+{'0' * 24}@localhost"):
        assert post.send(hunt.notice.reply("end", To=to, In_Reply_To=None)) == []

    assert hunt.played() == []


def test_the_token_is_found_wherever_a_mail_system_leaves_it(post, hunt):
    notice, bare = hunt.notice, {"To": "turn@localhost", "In_Reply_To": None}
    Letter.objects.update(provider_id="0100abc-000000")
    ways = [
        {"To": notice.reply_to.upper()},
        *({header: notice.reply_to} for header in ("Delivered-To", "X-Original-To", "Cc")),
        {"In_Reply_To": notice["Message-ID"]},
        {"References": f"<old@x.test>,{notice['Message-ID']},<theirs@x.test>"},
        {"In_Reply_To": "<0100abc-000000@mail.provider.test>"},
    ]
    for headers in ways:
        assert len(post.send(notice.reply("board", **bare | headers))) == 1, headers
    post.send(notice.reply("end", **bare), recipient=notice.reply_to)

    assert hunt.played() == ["end"]


def test_a_mailbox_with_no_plus_addresses_still_plays(post, new_hunt, settings):
    settings.SPYHOP_PLUS_ADDRESSING = False
    hunt = new_hunt()

    post.answer(hunt.notice, "end")

    assert (hunt.notice.reply_to, hunt.played()) == ("turn@localhost", ["end"])


def test_a_mail_that_cannot_be_read_blocks_no_other(post, hunt):
    post.deliver(b"Content-Type: multipart/mixed; boundary=b\r\n\r\n" + b"--b\r\n" * 3000)
    post.deliver(b"From: a@\r\nMessage-ID: <[a]@x>\r\nTo: \x00\xff(((\r\n\r\nend")

    post.send(hunt.notice.reply("end"))

    outcomes = Incoming.objects.order_by("id").values_list("outcome", flat=True)
    assert (list(outcomes), hunt.played()) == (["failed", "stray", "read"], ["end"])


def test_commands_work_in_reply_to_any_of_the_seats_mails(post, new_hunt, ana, ben, cy):
    hunt = new_hunt(clock=Clock(DAY, 0))
    ben.move(hunt.match, "end")
    post.collect()
    typed = "say Good luck, all!\nteam Rope it\ntimezone são paulo\naway 2 weeks\ndodge auto"

    answer = post.answer(hunt.notice, f"{typed}\nquiet 10pm to 7am\nhelp")

    def heard(api):
        return [line["text"] for line in api.read(hunt.match, "talk/")["results"]]

    assert (heard(ana), heard(cy)) == (["Good luck, all!"], ["Good luck, all!", "Rope it"])
    assert "You are away until Monday 18 January at 09:00 Sao Paulo time." in answer.text
    assert ben.read(hunt.match, "orders/") == {"dodge": "auto"}
    assert ben.get("me/mail/")["quiet_from"] == "22:00"
    assert "WHAT YOU CAN REPLY" in answer.text and "THE BOARD" in answer.text


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("timezone Lodnon", "Did you mean London?"),
        ("away 31", "30 days of holiday left"),
        ("away soon", 'as in "away 7"'),
        ("dodge atuo", 'Did you mean "auto"?'),
        ("quiet 25-7", "There is no hour 25."),
        ("join", "You have already joined."),
    ],
)
def test_a_command_that_fails_says_why_and_does_not_stop_the_move(post, hunt, typed, why):
    answer = post.answer(hunt.notice, f"{typed}\nmove f5")

    assert why in answer.text
    assert hunt.played() == ["move f5"]


def test_a_city_that_no_zone_is_named_after_is_known_or_not_guessed_at():
    assert read_time_zone("manchester") == "Europe/London"
    assert set(OTHER_CITIES) <= set(time_zones())
    with pytest.raises(BadInput, match=r'"Maidstone"\. Name your capital'):
        read_time_zone("Maidstone")


def test_resigning_asks_first(post, hunt, ben):
    def status():
        return ben.read(hunt.match)["seats"][1]["status"]

    post.answer(hunt.notice, "yes")
    question = post.answer(hunt.notice, "Resign")
    assert question.headline.startswith('To resign, reply to this mail with just "yes"')
    post.answer(hunt.notice, "resign")
    for doubt in ("Resign? No!", "Confirm what?", "Yes I want to play on", "Yes, but not yet"):
        post.answer(question, doubt)
    assert "Then you play on." in post.answer(question, "No").text
    assert status() == "seated"

    assert "was not done" not in post.answer(question, "Yes, I resign").text

    assert status() == "resigned"


def test_the_question_can_be_ignored_and_does_not_stand_for_ever(post, hunt, ben):
    question = post.answer(hunt.notice, "resign")
    post.collect(2 * DAY)

    assert post.answer(question, "yes").headline.startswith("To resign")
    post.answer(question, "move f5")
    assert (hunt.played(), ben.read(hunt.match)["seats"][1]["status"]) == (["move f5"], "seated")


@pytest.mark.parametrize("typed", ["Path STOP", "Path. Stop\nCath"])
def test_stop_is_a_move_and_no_opt_out(post, ana, typed):
    match = MatchFactory(players=[ana.player, ana.player])
    while "path stop" not in str(ana.read(match)["you"]):
        match = MatchFactory(players=[ana.player, ana.player])
    notice = next(letter for letter in post.collect() if match.id in letter["Subject"])

    assert "You played: path stop." in post.answer(notice, typed).text
    assert ana.get("me/mail/")["notices"] == "each"


def test_a_turn_can_be_sent_ahead_by_reply(post, new_hunt, ben, cy):
    cy.patch("me/mail/", {"early_notices": True})
    hunt = new_hunt()
    early = next(letter for letter in hunt.notices if letter.to == cy.player.email)
    assert early.headline == "You can send your turn ahead."
    ben.move(hunt.match, "move f7")

    answer = post.answer(early, "move f4, harpoon, end")

    assert answer.headline.startswith("Your turn is sent ahead.") and hunt.played(2) == []
    ben.move(hunt.match, "end")
    assert hunt.played(2) == ["move f4", "harpoon", "end"]
    assert cy.player.email not in [letter.to for letter in post.collect()]
    assert "the match has moved on" in post.answer(early, "move f5").text


def test_a_turn_that_is_dropped_brings_the_usual_notice(post, new_hunt, ben, cy):
    hunt = new_hunt()
    cy.put(f"matches/{hunt.match.id}/ahead/", {"moves": ["harpoon", "end"]})

    ben.move(hunt.match, "end")

    notice = post.one(HOUR)
    assert (notice.to, notice.headline) == (cy.player.email, "It is your turn.")
    assert 'no longer fitted. "harpoon" cannot be played' in notice.text
