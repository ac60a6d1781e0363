"""Two matches that differ only in what a viewer may not know look the same at every outlet."""

import json
import re
from itertools import islice
from random import Random
from unittest.mock import patch

import pytest

from accounts.models import Player
from games.engine.contract.bots import LEVELS
from games.engine.contract.events import Seat
from games.engine.match import setup
from games.engine.match.draft import MatchDraft
from games.engine.match.visibility import bot_view
from games.engine.refusals import IllegalMove
from games.mail.composing.letters import write
from games.mail.models import Letter, Thread
from games.matches.store import event_store
from games.notices.recipient import Recipient
from games.titles import TITLES
from tests.api import Api, play_out
from tests.factories import MatchFactory, PlayerFactory
from tests.games.titles.samples import PROBES
from tests.playing import Script, at_random

TITLE = TITLES["white-whale"]
OPTIONS = {"whale_deck": {"submerge": 12, "charge": 4, "smash": 2, "dive": 2}, "round_limit": 8}
REVEALING = ("WhaleSurfaced", "WhaleSpotted", "BoatEmptied", "HuntEnded")
IDS_TIMES_AND_HASHES = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+Z|\b[0-9A-Za-z]{64}\b")


def opened(players, seed):
    seats = [Seat("seated", player.pk, reserved=True) for player in players]
    return setup.create(TITLE, seats, OPTIONS, bytes([seed]) * 32, creator=players[0].pk)


def acted_out(players, cards, moves, seed):
    """Yield a match after its deal and after each move, for as long as the script fits it."""
    draft, script = opened(players, seed), Script(*cards)
    draft.chance = lambda: script
    try:
        setup.record_start(draft, range(len(players)))
        yield draft
        for seat, move in moves:
            draft.play(seat, move, forced=len(draft.legal(seat)) == 1)
            yield draft
    except (IllegalMove, LookupError):
        return


def twins(players, viewer, secret, seed):
    """A random match, and one with another hidden card or swim, up to where it would show."""
    random, model = Random(seed), opened(players, seed)
    setup.start(model)
    list(at_random(model, seed))
    drawn = [(e.seat, card) for e in model.events for card in getattr(e, "cards", ())]
    played = [e for e in model.events if hasattr(e, "move")]
    cards, moves = [card for _, card in drawn], [(e.seat, e.move) for e in played]
    other_cards, other_moves = cards.copy(), moves.copy()
    if secret == "card":
        index = random.choice([n for n, (seat, _) in enumerate(drawn) if seat != viewer])
        kinds = {card for seat, card in drawn if bool(seat) == bool(drawn[index][0])}
        other_cards[index] = random.choice(sorted(kinds - {cards[index]}))
    elif hidden := [n for n, event in enumerate(played) if event.shown_as]:
        index = random.choice(hidden)
        *_, before = acted_out(players, cards, moves[:index], seed)
        other_moves[index] = 0, random.choice(sorted({*before.legal(0)} - {moves[index][1]}))

    pair, differs_from = None, None
    both = acted_out(players, cards, moves, 1), acted_out(players, other_cards, other_moves, 2)
    for one, other in zip(*both, strict=False):
        if differs_from and any(type(e).__name__ in REVEALING for e in one.events[differs_from:]):
            break
        if one.state.position != other.state.position and not one.state.is_over:
            differs_from = differs_from or len(one.events)
            pair = frozen(one), frozen(other)
    return pair


def frozen(draft):
    copy = MatchDraft(draft.title, draft.state, draft.secret)
    copy.events = list(draft.events)
    return copy


def notice_to(player, stored):
    """The plain part, the HTML and the picture, less their tokens."""
    thread = Thread.objects.create(match_id=stored.id, address=player.email)
    # The artwork itself, since a small difference might not show in the tests' small pictures.
    with patch("games.mail.composing.match_text._drawn", lambda art: repr(art).encode()):
        message, _ = write(Letter(thread=thread), Recipient.of(stored.id, player.email))
    words = re.sub(
        r"unsubscribe/[^/]+|[0-9a-f]{16,}", "", message.body + message.alternatives[0][0]
    )
    return words + message.attachments[0].get_payload()


def everything_shown(api, stored, seat):
    here, version = f"matches/{stored.id}/", stored.state.version
    routes = ["", "events/", "stream/", "record/", "exports/tts/", "tabletop/"]
    routes += [f"?at={seq}" for seq in range(max(1, version - 12), version + 1)]
    answers = {route: api.send("GET", here + route) for route in routes}
    shown = {}
    shown["list"] = json.dumps([m for m in api.get("matches/")["results"] if m["id"] == stored.id])
    if seat is not None:
        inbox = api.get("inbox/")["results"]
        shown["inbox"] = json.dumps([match for match in inbox if match["id"] == stored.id])
        shown["bot"] = json.dumps(bot_view(TITLE, stored.state, seat))
        for move in set(PROBES[TITLE.slug]) - set(TITLE.rules.legal(stored.state.position, seat)):
            shown[move] = json.dumps(api.move(stored, move, status=409))
    pages = ["", "updates/?version=5", "save.json", "record.json", f"replay/?at={version}&eyes=0"]
    api.client.force_login(api.player)
    for route in pages:
        answers[f"page {route}"] = api.client.get(f"/{here}{route}")
    # Two error pages would look the same too. Only a record is refused while a match runs.
    refused = {outlet for outlet, answer in answers.items() if answer.status_code != 200}
    assert refused == {"record/", "page record.json"}
    shown |= {outlet: answer.text for outlet, answer in answers.items()}
    if seat is not None:
        shown["mail"] = notice_to(api.player, stored)
        shown["plans"] = str([api.get(here + route) for route in ("ahead/", "orders/")])
    assert stored.secret.hex() not in str(shown)
    return {
        outlet: IDS_TIMES_AND_HASHES.sub("", text.replace(stored.id, ""))
        for outlet, text in shown.items()
    }


def test_this_suite_covers_every_title_that_hides_something():
    assert [title for title in TITLES.values() if title.secrets.hides_something] == [TITLE]


@pytest.mark.parametrize(
    ("viewer", "secret"),
    [
        (0, "card"),
        (1, "swim"),
        pytest.param(1, "card", marks=pytest.mark.slow),
        pytest.param(2, "card", marks=pytest.mark.slow),
        pytest.param(None, "card", marks=pytest.mark.slow),
        pytest.param(None, "swim", marks=pytest.mark.slow),
    ],
)
@pytest.mark.any_database
def test_twin_matches_look_the_same(db, viewer, secret):
    players = PlayerFactory.create_batch(3)
    # Staff see a running match as spectators do.
    api = Api(
        PlayerFactory(is_staff=True, is_superuser=True) if viewer is None else players[viewer]
    )
    found = filter(None, (twins(players, viewer, secret, seed) for seed in range(7)))
    pairs = list(islice(found, 4))
    assert len(pairs) == 4

    for pair in pairs:
        # Both are stored first, since a page counts the matches that wait on its viewer.
        both = [event_store.insert(draft) for draft in pair]
        one, other = (everything_shown(api, stored, viewer) for stored in both)
        assert one == other


@pytest.mark.parametrize(("seat", "secret"), [(0, "card"), (1, "card"), (1, "swim")])
def test_a_bot_plays_the_same_move_in_twin_matches(seat, secret):
    players = [Player(pk=number) for number in (1, 2, 3)]
    pairs = filter(None, (twins(players, seat, secret, seed) for seed in range(100)))
    awaited = list(islice((pair for pair in pairs if seat in pair[0].waiting_on), 2))
    assert len(awaited) == 2

    for pair in awaited:
        told = [(bot_view(TITLE, one.state, seat), seat, one.legal(seat)) for one in pair]
        for level in LEVELS:
            one, other = (TITLE.bots.levels[level](*asked, Random(1)) for asked in told)
            assert one == other, level


def test_the_comparison_notices_a_secret_that_the_viewer_does_know(db):
    players = PlayerFactory.create_batch(3)
    pair = next(pair for seed in range(9) if (pair := twins(players, 1, "swim", seed)))

    one, other = (everything_shown(Api(players[0]), event_store.insert(draft), 0) for draft in pair)

    assert all(
        one[outlet] != other[outlet]
        for outlet in ("", "events/", "stream/", "exports/tts/", "page ", "mail")
    )


def test_a_finished_match_hides_nothing_and_a_cancelled_one_keeps_its_secrets(
    ana, ben, cy, visitor
):
    ended, cancelled = MatchFactory.create_batch(
        2, game="white-whale", players=[ana.player, ben.player, cy.player]
    )
    for match in (ended, cancelled):
        play_out(match, ana, ben, cy, limit=3)
    ana.act(ended, "resign")
    for player in (ana, ben, cy):
        player.act(cancelled, "cancel")

    def first_deal(match):
        return next(e["data"]["cards"] for e in visitor.events(match) if e["type"] == "cards.drawn")

    assert len(first_deal(ended)) == len(visitor.read(ended, "?at=8")["view"]["whale"]["hand"]) == 4
    assert first_deal(cancelled) is visitor.read(cancelled)["view"]["whale"]["hand"] is None
    assert visitor.read(cancelled, "record/", 409)["code"] == "not_finished"
