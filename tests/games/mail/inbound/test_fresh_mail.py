"""Fresh mail to the bare reply address: `matches`, `help` and `new`. Its sender may be forged."""

import pytest

from games.engine.contract.events import Clock
from games.mail import retention, suppression
from games.mail.inbound import imap_mailbox
from games.mail.models import Incoming, Letter, ReplyToken, Thread
from games.matches.models import Invitation, Match
from games.matches.store import event_store
from games.notices.models import MatchNotice
from tests.factories import PlayerFactory
from tests.games.mail.letters import fresh
from tests.games.mail.servers import Dovecot
from tests.passing_time import DAY, HOUR

pytestmark = pytest.mark.usefixtures("brief_ticks")


@pytest.fixture
def ask(post, ana):
    def one_answer(subject, body="", **headers):
        [answer] = post.send(fresh(ana.player.email, subject, body, **headers))
        return answer

    return one_answer


def proposed():
    return ReplyToken.objects.filter(purpose="new-match").latest("id").choices


ASKED = [
    ("new free-willy with ben", "", "free-willy ana ben"),
    ("", "NEW FREE WILLY WITH BEN AND A BOT.", "free-willy ana ben bot:gentle"),
    (
        "Hello",
        "Hi,\n\nNew White Whale with two bots please!\n\nLove, Ana",
        "white-whale ana 2*gentle",
    ),
    ("new White Whale: Ben, a bot", "", "white-whale ana ben bot:gentle"),
    ("new Free Willy with a casual bot", "", "free-willy ana bot:casual"),
    ("New game", "white_whale with Ben & an expert bot", "white-whale ana ben bot:expert"),
    ("new white whale", "with ben,\ngran@example.org", "white-whale ana ben gran@example.org"),
    ("Re: new Free Willy vs bot:random", "Sent from my phone", "free-willy ana bot:random"),
    ("", "Can I have a new game of Free Willy against 3 bots?", "free-willy ana 3*gentle"),
    ("", 'new white whale with ben, "S, G" <G@x.org>, and me', "white-whale ben g@x.org ana"),
    ("help", "Start a Free Willy match with Ben. Thanks a lot", "free-willy ana ben"),
    ("", "new white whale with:\n- ben\n- g@x.org<mailto:g@x.org>", "white-whale ana ben g@x.org"),
]


def test_a_request_is_read_as_people_write_it(post, days, ask, ben):
    for subject, body, meant in ASKED:
        answer = ask(subject, body)
        for count in (2, 3):
            meant = meant.replace(f"{count}*gentle", "bot:gentle " * count)
        assert answer.headline.startswith("Shall we"), answer
        assert proposed() == meant.split(), (subject, body)
        days.skip(3 * HOUR)


def test_a_name_may_hold_and_or_end_with_a_dot(ask):
    PlayerFactory(username="Tom and Jerry"), PlayerFactory(username="Bo B.")

    ask("new white whale with tom and jerry, bo b.")

    assert proposed() == ["white-whale", "ana", "Tom and Jerry", "Bo B."]


def test_a_mail_with_only_html_is_read(post, ana):
    message = fresh(ana.player.email, "")
    message.set_content("<div>new <b>Free Willy</b> with&nbsp;a bot</div>", "html")

    assert post.send(message)[0].headline == "Shall we set up this match of Free Willy?"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("new", "Say which game you would like: Free Willy or White Whale."),
        ("new white whale", "White Whale takes 3 or 4 players, so you need 2 more players."),
        ("new white wale with ben", 'There is no game "white wale". Did you mean "white-whale"?'),
        ("new free willy with bne", 'There is no player "bne".'),
        ("new free willy with four bots", "with you that would be 5."),
        ("new free willy with a clever bot", 'There is no bot "clever".'),
        ("new free willy with ben and Ben", 'You named "ben" twice.'),
        ("new free willy with gran@", '"gran@" is not a mail address.'),
        ("How are you?", "We found nothing to do"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(post, ask, ben, typed, why):
    answer = ask(typed)
    post.answer(answer, "yes")

    assert why in answer.text and "WHAT A NEW MAIL CAN SAY" in answer.text
    assert not Match.objects.exists()


def test_yes_sets_the_match_up_once_and_only_then_is_anyone_invited(post, ask, ana, ben):
    proposal = ask("new white whale with Ben, gran@example.org and a bot")
    assert 'reply "yes" by Tuesday 5 January at 12:00 UTC' in proposal.text
    assert "- The Whale (you, ana)" in proposal.text and "body=yes" in proposal.html
    assert not Match.objects.exists() and not Invitation.objects.exists()

    sent = {letter.to: letter for letter in post.send(proposal.reply("Yes please!\n\nAna"))}

    assert set(sent) == {ana.player.email, ben.player.email, "gran@example.org"}
    assert sent[ana.player.email].headline == "Your match is set up. Waiting for 2 more to join."
    assert "already answered" in post.answer(proposal, "yes").text
    assert event_store.read(Match.objects.get().id).holders == [
        "ana",
        "ben",
        "invited",
        "bot:gentle",
    ]


def test_only_a_plain_yes_with_the_token_from_the_player_in_time_counts(post, days, ask, ana):
    proposal = ask("new free willy with a bot")
    post.send(fresh(ana.player.email, "Re: A new match", "yes"))
    post.send(proposal.reply("yes", From="eve@example.org"))
    post.send(proposal.reply("yes", Auto_Submitted="auto-replied"))
    post.send(proposal.reply("Yes, but with Ben instead"))
    days.skip(DAY)

    assert "That proposal held for 1 day." in post.answer(proposal, "yes").text
    declined = ask("new free willy with a bot")
    post.answer(declined, "No thanks")
    post.answer(declined, "yes")
    assert not Match.objects.exists()


def test_with_no_plus_addressing_the_button_and_a_reply_both_confirm(post, ask, ana, settings):
    settings.SPYHOP_PLUS_ADDRESSING = False
    assert post.answer(ask("new free willy with a bot"), "yes").choices
    ask("new free willy with a bot")
    token = ReplyToken.objects.latest("id").token

    post.send(fresh(ana.player.email, f"Re: [Spyhop] A new match {token}", "yes"))

    assert Match.objects.count() == 2


def test_yes_is_under_the_quotas_of_rest(post, ask, ana, settings, monkeypatch):
    settings.SPYHOP_RATE_LIMIT = True
    monkeypatch.setattr("games.matches.play.seating.MAX_UNFINISHED_MATCHES", 1)
    open_match = ana.create(["ana", "open"])
    proposal = ask("new free willy with a bot")

    assert "You already have 1 unfinished matches" in post.answer(proposal, "yes").text
    ana.act(open_match, "cancel")
    assert post.answer(proposal, "yes").headline.startswith("Your match is set up.")


def test_a_proposal_reads_the_same_whether_or_not_an_address_has_an_account(ask, ben):
    known, unknown = (
        ask(f"new free willy with {address}").text.replace(address, "X").partition("No more")[0]
        for address in (ben.player.email, "nobody@example.org")
    )

    assert known == unknown and "- X" in known


def test_matches_lists_what_waits_first_and_a_number_brings_the_board(post, new_hunt, ben, cy):
    cy.create(["cy", "ben"])
    new_hunt(clock=Clock(DAY, 0))
    ben.create(["ben", "open"])
    post.collect()

    [listing] = post.send(fresh(ben.player.email, "My matches"))

    assert listing.headline == "You have 3 unfinished matches. 2 wait for you."
    assert "[1] White Whale: With ana and cy. Your turn, until Tuesday 5 January" in listing.text
    assert "[2] Free Willy: cy invites you" in listing.text
    assert "You played" in post.answer(post.answer(listing, "1"), "end").text
    assert "invites you" in post.answer(listing, listing.choices[1]).headline
    assert "not one of the matches" in post.answer(listing, "4").text


def test_a_fresh_mail_changes_nothing_and_is_answered_only_to_the_verified_address(post, hunt, ben):
    def state():
        threads = Thread.objects.exclude(match=None)
        rows = (
            threads,
            ReplyToken.objects.filter(thread__in=threads),
            MatchNotice.objects,
            Match.objects,
        )
        return [list(one.values()) for one in rows], ben.get("me/mail/")

    before, elsewhere = state(), {"Reply_To": "eve@example.org", "Cc": "eve@example.org"}
    for typed in ("matches", "help", "new free willy with cy", "end\nunsubscribe", "board 1"):
        [answer] = post.send(fresh(ben.player.email.upper(), "", typed, **elsewhere))
        assert (answer.to, answer["Cc"]) == (ben.player.email, None)

    assert state() == before


def test_a_fresh_mail_lifts_no_suspension(post, ana):
    suppression.stop_mail(ana.player.email, "5.1.1")

    assert post.send(fresh(ana.player.email, "help")) == []
    assert ana.get("me/mail/")["suspended"]


def test_strangers_robots_and_mail_to_other_addresses_get_no_answer(post, hunt, ana):
    address = ana.player.email
    unverified = PlayerFactory(address__verified=False)
    closed = PlayerFactory(is_active=False)
    for sender in ("eve@example.org", unverified.email, closed.email, f"{address}, eve@x.org"):
        post.deliver(fresh(sender, "help"))
    post.deliver(fresh(address, "help", Auto_Submitted="auto-generated"))
    post.deliver(fresh(address, "help"), sender="<>")
    post.deliver(fresh(address, "help", To="postmaster@localhost"))
    post.deliver(fresh(address, "help", To=f"turn+{'0' * 24}@localhost"))
    post.deliver(hunt.notice.reply("1", To="turn@localhost", In_Reply_To=None))

    assert post.collect() == []


def test_forged_mail_has_a_small_cap_that_leaves_the_others_whole(post, days, hunt, ben):
    answers = []
    for _ in range(3):
        for _ in range(6):
            post.deliver(fresh(ben.player.email, "help"))
        answers += post.collect()
        # A responder that has no mark.
        assert post.send(answers[-1].reply("I am at sea.")) == []
        days.skip(HOUR)

    assert len(answers) == 10 and "we will not answer" in answers[-1].text
    assert not Letter.objects.filter(kind__in=("answer", "correction")).exists()
    assert "WHAT A NEW MAIL CAN SAY" in post.answer(hunt.notice, "help").text


def test_a_fresh_mail_is_read_from_a_mailbox(post, ana, settings):
    with Dovecot() as server:
        settings.SPYHOP_IMAP_URL = server.url
        server.put(fresh(ana.player.email, "matches").as_bytes())
        imap_mailbox.poll()

    assert post.one().headline == "You have no unfinished matches."


@pytest.mark.parametrize("stored", ["oma@bücher.example", "oma@xn--bcher-kva.example"])
def test_mail_from_an_international_domain_is_answered_and_goes_with_its_account(post, stored):
    oma = PlayerFactory(email=stored)
    assert len(post.send(fresh("oma@xn--bcher-kva.example", "help"))) == 1
    # As earlier releases stored it.
    Incoming.objects.create(key="old", sender="oma@xn--bcher-kva.example", raw=b"Hello")

    retention.forget(oma)

    assert [(one.sender, bytes(one.raw)) for one in Incoming.objects.all()] == [("", b"")] * 2


def test_the_addresses_in_a_proposal_are_forgotten_after_a_week(post, days, ask):
    proposal = ask("new free willy with gran@example.org")
    days.skip(7 * DAY + 1)

    retention.purge()

    assert proposed() == [] and not Letter.objects.exclude(answer="").exists()
    assert "held for 1 day" in post.answer(proposal, "yes").text
