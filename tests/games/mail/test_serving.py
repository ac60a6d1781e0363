"""A real service, with mail going out and coming in by real conversations."""

import contextlib
import hashlib
import hmac
import shutil
import smtplib
import subprocess
from random import Random

import httpx
import pytest

from tests.games.mail.clients import CLIENTS
from tests.games.mail.letters import fresh
from tests.games.mail.servers import Relay, is_listening, send
from tests.service import Service, eventually, free_port

SETTINGS = {
    "SPYHOP_NOTICE_DELAY": "0",
    "SPYHOP_MAIL_FROM": "Club <games@club.test>",
    "SPYHOP_REPLY_TO": "turn@reply.club.test",
    "ANYMAIL_WEBHOOK_SECRET": "hook:secret",
    "ANYMAIL_MAILGUN_WEBHOOK_SIGNING_KEY": "signing-key",
}


@contextlib.contextmanager
def mail_site(home, **settings):
    with (
        contextlib.closing(Relay()) as relay,
        Service(home, is_migrated=True, EMAIL_URL=relay.url, **SETTINGS, **settings) as site,
    ):
        site.relay, site.smtp_port = relay, free_port()
        site.start("--smtp-port", str(site.smtp_port))
        site.host, _, token = site.add_player()
        site.api = site.client(token)
        yield site


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    with mail_site(tmp_path_factory.mktemp("mail")) as site:
        site.relay.start()
        yield site
        assert "Traceback" not in site.log and "turn+" not in site.log


@pytest.fixture
def site(shared_site):
    shared_site.relay.taken.clear()
    return shared_site


def invite(site, *seats, game="free-willy", **settings):
    made = site.api.post("matches/", json={"game": game, "seats": seats, **settings})
    return f"matches/{made.raise_for_status().json()['id']}/"


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [
        ("free-willy", ["gran@race.test", "bot:casual"], {}),
        ("white-whale", ["ahab@sea.test", "gran@sea.test", "bot:casual"], {"round_limit": 4}),
    ],
)
@pytest.mark.any_database
def test_strangers_play_a_whole_match_by_mail_alone(site, game, seats, options):
    here, random = invite(site, *seats, game=game, options=options), Random(1)
    playing, moves = {seat for seat in seats if "@" in seat}, 0
    while playing:
        letter, typed = site.relay.next(), None
        if "The match is over." in letter.headline:
            playing.discard(letter.to)
        elif "invites you" in letter.headline:
            typed = "Join"
        elif "\nYOUR CHOICES\n" in letter.text:
            typed, moves = random.choice([letter.example, str(len(letter.choices))]), moves + 1
        assert "We read" not in letter.text or "moved on" in letter.text
        if typed:
            send(site.smtp_port, CLIENTS[random.choice(list(CLIENTS))](letter, typed))

    assert site.api.get(here).json()["result"]["reason"] == "played-out"
    assert moves > 0


def test_the_listener_takes_only_our_own_mail_and_only_so_much(site):
    with smtplib.SMTP("127.0.0.1", site.smtp_port, "player.test") as server:
        server.ehlo()
        assert server.mail("gran@example.org", [f"SIZE={11 * 2**20}"])[0] == 552
        server.mail("")
        codes = {
            "games@club.test": 250,
            "Postmaster": 250,
            "TURN@reply.club.test": 250,
            "someone@reply.club.test": 550,
            "turn@elsewhere.test": 550,
            f"turn+{'0' * 24}@reply.club.test": 550,
        }
        assert {address: server.rcpt(address)[0] for address in codes} == codes
        assert server.data(b"Subject: one long line\r\n\r\n" + b"x" * 50_000)[0] == 250


def mailgun(reply, key=b"signing-key"):
    stamp, token = "1799064000", hashlib.sha256(reply.as_bytes()).hexdigest()[:50]
    form = {
        "timestamp": stamp,
        "token": token,
        "signature": hmac.new(key, (stamp + token).encode(), "sha256").hexdigest(),
        "sender": reply["From"],
        "recipient": reply["To"],
        "body-mime": reply.as_string(),
        "stripped-text": "decline",
    }
    return "mailgun/inbound_mime/", {"data": form}


def postmark(reply):
    def party(address):
        return {"Email": address, "Name": "", "MailboxHash": ""}

    payload = {
        "FromFull": party(reply["From"]),
        "ToFull": [party(reply["To"])],
        "OriginalRecipient": reply["To"],
        "Subject": reply["Subject"],
        "MessageID": "6f1d2c7e-0b44-4c1a-9d55-2e8a7c3b9f10",
        "Date": "Mon, 4 Jan 2027 12:00:00 +0000",
        "TextBody": reply.get_content(),
        "HtmlBody": "<p>" + "padding " * 20_000,
        "StrippedTextReply": "decline",
        "Headers": [{"Name": "Message-ID", "Value": reply["Message-ID"]}],
        "Attachments": [],
    }
    return "postmark/inbound/", {"json": payload}


def post_to(site, call, auth=("hook", "secret")):
    route, body = call
    return httpx.post(f"{site.url}/anymail/{route}", auth=auth, trust_env=False, **body).status_code


@pytest.mark.parametrize("provider", [mailgun, postmark])
def test_a_providers_webhook_feeds_the_same_pipeline(site, provider):
    here = invite(site, f"{provider.__name__}@hook.test", "open")
    invitation = site.relay.next()
    reply, refusal = invitation.reply("join"), invitation.reply("decline")
    assert post_to(site, provider(refusal), auth=("hook", "guess")) == 400
    assert post_to(site, mailgun(refusal, key=b"guess")) == 400

    assert [post_to(site, provider(reply)) for _ in range(2)] == [200, 200]

    assert site.relay.next().headline.startswith("You have joined.")
    assert site.api.get(here).json()["seats"][0]["status"] == "seated"
    # The same mail by a third way, and then another, whose answer must be the next to go.
    send(site.smtp_port, reply)
    send(site.smtp_port, invitation.reply("help"))
    assert "WHAT YOU CAN REPLY" in site.relay.next().text


def test_a_player_starts_plays_and_replays_a_match_by_mail_alone(site):
    def answer_to(message):
        send(site.smtp_port, message)
        return site.relay.next()

    invite(site, "life@sea.test", "open")
    answer_to(site.relay.next().reply("join"))
    to = {"To": SETTINGS["SPYHOP_REPLY_TO"]}
    assert post_to(site, mailgun(fresh("life@sea.test", "matches", **to))) == 200
    assert site.relay.next().headline.startswith("You have 1 unfinished match.")

    proposal = answer_to(fresh("life@sea.test", "New Free Willy with two bots", **to))
    first = answer_to(proposal.reply("Yes"))
    second = answer_to(first.reply("receipts off\n1"))
    result = answer_to(answer_to(second.reply("resign")).reply("yes"))
    while "The match is over." not in result.headline:
        result = site.relay.next()

    assert first.headline == "Your match is set up. It is your turn."
    assert "You played" in second.text and second.choices
    assert answer_to(result.reply("rematch")).headline == "The rematch is on. It is your turn."


def test_with_no_secret_there_is_no_webhook(client, db):
    assert client.post("/anymail/postmark/inbound/", {}).status_code == 404


@contextlib.contextmanager
def redis_on(port):
    command = ["redis-server", "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: is_listening(port))
            yield
        finally:
            server.kill()


@pytest.mark.skipif(not shutil.which("redis-server"), reason="redis-server is not installed.")
def test_every_notice_goes_though_server_broker_and_worker_fail(tmp_path):
    port = free_port()
    with contextlib.ExitStack() as broker:
        broker.enter_context(redis_on(port))
        with mail_site(tmp_path, REDIS_URL=f"redis://127.0.0.1:{port}") as site:
            invite(site, "first@fault.test", "open")
            eventually(lambda: "Mail cannot be sent" in site.log)

            site.relay.hangs = True
            site.relay.start()
            [cut_off] = eventually(lambda: site.relay.unacknowledged)
            next(child for child in site.processes() if "chores" in child.cmdline()).kill()
            site.relay.hangs = False
            invite(site, "second@fault.test", "open")
            eventually(lambda: site.relay.taken)

            broker.close()
            invite(site, "third@fault.test", "open")
            eventually(lambda: "Connection to broker lost" in site.log)
            broker.enter_context(redis_on(port))

            sent = {letter.to: letter for letter in (site.relay.next() for _ in range(3))}
            assert sorted(sent) == ["first@fault.test", "second@fault.test", "third@fault.test"]
            assert sent[cut_off.to]["Message-ID"] == cut_off["Message-ID"]
