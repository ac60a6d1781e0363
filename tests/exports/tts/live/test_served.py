"""A whole evening of each title: the mod's own Lua, over real HTTP to `spyhop serve`."""

import json
from itertools import accumulate, groupby
from random import Random

import msgspec
import pytest

from games.engine.match.event_stream import read_event
from games.engine.match.record import read_record
from games.engine.match.state import evolve, replay
from games.engine.match.visibility import view_of
from games.titles import TITLES
from games.titles.free_willy.rules.board import COLOURS
from tests.exports.tts.fake_web import BROKEN, OverHttp
from tests.exports.tts.live.tables import Table, box_from, hand_in, scene_and_kit, spaces_in

pytestmark = [pytest.mark.any_database, pytest.mark.slow]

# Crossings so close that nearly every turn is a choice, and so many that the race outlasts the
# mishaps. The Whale's hit points outlast them too.
BOARD = {
    "path": ["start", "seaweed"]
    + [space for colour in COLOURS for space in (f"crossing {colour}", "seaweed", "plain", "plain")]
    + ["finish"],
    "channel": ["arrow"]
    + [space for colour in COLOURS for space in (f"crossing {colour}", "open", "open", "open")]
    + ["arrow"],
    "spinner": [1, 2],
}
SETTINGS = {
    "free-willy": {"options": {"board": BOARD}, "visibility": "private"},
    "white-whale": {"options": {"radius": 4, "round_limit": 4}},
}
REST_PLAYER, BOT = 2, 3


class Evening:
    """Ana and Ben sit at the table, Cy plays over REST, and a bot has the last seat."""

    def __init__(self, service, players, game):
        self.service, self.players, self.title = service, players, TITLES[game]
        self.random, self.drops, self.presses = Random(1), 0, 0
        asked = {"game": game, "seats": ["ana", "ben", "cy", "bot:casual"], **SETTINGS[game]}
        self.id = players["ana"].post("matches/", json=asked).json()["id"]
        self.post("ben", "join")
        self.post("cy", "join")
        self.spectator = players["cy"] if "visibility" in asked else service.client()
        self.network, match = OverHttp(service.url), self.read(self.spectator)
        save = box_from(self.network, game, 4, asked["options"])
        # Each piece's name, and every arrangement that they have been seen in.
        self.pieces, self.seen = list(spaces_in(scene_and_kit(match)[0])), []
        self.sit_at(Table(save, network=self.network).know_the_board(match))
        self.began_at, self.early_save = self.catch_up()["version"], self.table.snapshot()

    def read(self, client, route=""):
        return client.get(f"matches/{self.id}/{route}").raise_for_status().json()

    def post(self, name, route, **body):
        self.players[name].post(f"matches/{self.id}/{route}/", json=body).raise_for_status()

    def sit_at(self, table):
        self.table = table
        table.each_frame = lambda: self.seen.append(list(map(table.space_of, self.pieces)))
        for name, colour in zip(("ana", "ben"), table.colours, strict=False):
            table.pair(colour, lambda code, name=name: self.post(name, "pairings", user_code=code))

    def catch_up(self):
        """Let the bot move and the table follow, and then check the table against the match."""
        while BOT in (match := self.read(self.spectator))["waiting_on"]:
            self.read(self.spectator, f"events/?after={match['version']}&wait=20")
        if match["result"]:
            self.table.until(lambda: self.table.status.endswith("is over."))
        else:
            self.table.until(lambda: self.table.waits_after(match["version"])).wait(1.25)
            hands = [hand_in(self.read(self.players[name])) for name in ("ana", "ben")]
            # A seat's answer may have been lost, and be on its way again.
            self.table.until(lambda: all(self.table.names_in_hand(c) == own for c, own in hands))
            self.table.check(match, *hands)
        return match

    def play_one_move(self):
        """Return whether there was one to play."""
        if (match := self.catch_up())["result"]:
            return False
        if (seat := match["waiting_on"][0]) == REST_PLAYER:
            legal = self.read(self.players["cy"])["you"]["legal_moves"]
            self.post("cy", "moves", moves=[self.random.choice(legal)["move"]])
        else:
            colour = self.table.colours[seat]
            self.choose_at_the_table(colour, self.pieces[seat])
            self.table.until(lambda: "Sending" not in self.table.panel(colour))
        assert self.read(self.spectator)["version"] > match["version"], self.table.told
        return True

    def choose_at_the_table(self, colour, piece):
        """Drop and press by turns, as far as the choices allow."""
        table = self.table.until(lambda: "your turn" in self.table.panel(colour).splitlines()[0])
        rings = table.lift(colour, piece)
        clear = [space for space in rings if rings.count(space) == 1]
        if clear and self.drops <= self.presses:
            assert table.drop(colour, piece, self.random.choice(clear)) is None
            self.drops += 1
            return
        table.drop(colour, piece)
        table.push(colour, label := self.random.choice(table.choices(colour)))
        if label.endswith("..."):
            table.push(colour, table.choices(colour)[0])
        self.presses += 1

    def views_in(self, record):
        """The spectator's view of the match after each event."""
        first, *rest = (read_event(self.title, event) for event in read_record(record).events)
        start = replay(self.title, [first])
        states = accumulate(rest, lambda s, event: evolve(self.title, s, event), initial=start)
        return [
            record | {"view": msgspec.to_builtins(view_of(self.title, s, None))} for s in states
        ]


def lose_the_connection(evenings):
    """The next requests reach the site, and their answers are lost."""
    for evening in evenings:
        lost = iter(range(4))
        evening.network.mishap = lambda call, send, lost=lost: (
            send() if next(lost, None) is None else send() and BROKEN
        )


def restart_the_server(evenings):
    service = evenings[0].service
    service.stop()
    for evening in evenings:
        evening.table.until(lambda table=evening.table: table.status.startswith("Cannot reach"))
    service.start()


def load_a_save(evenings):
    for evening in evenings:
        evening.sit_at(evening.table.load())


def rewind(evenings):
    for evening in evenings:
        evening.sit_at(evening.table.load(evening.early_save))


def flip_the_table(evenings):
    for evening in evenings:
        evening.table.flip()
        evening.table.wait(2)


def test_a_whole_match_of_each_title_is_played_through_every_mishap(service, tmp_path):
    players = {name: service.client(service.add_player(name)[2]) for name in ("ana", "ben", "cy")}
    evenings = [Evening(service, players, game) for game in TITLES]

    for mishap in (flip_the_table, load_a_save, restart_the_server, rewind, lose_the_connection):
        for evening in evenings:
            assert evening.play_one_move() and not evening.catch_up()["result"]
        mishap(evenings)
    for evening in evenings:
        while evening.play_one_move():
            pass

    for evening in evenings:
        record = evening.read(players["ana"], "record/")
        (tmp_path / "record.json").write_text(json.dumps(record))
        assert service.run("verify", tmp_path / "record.json").returncode == 0
        assert record["result"]["reason"] == "played-out"
        assert evening.drops > 1 and evening.presses > 1

        views, seen = evening.views_in(record)[evening.began_at - 1 :], iter(evening.seen)
        evening.table.check(views[-1])
        # Every event was acted out, the bot's too, and in order.
        arrangements = (list(spaces_in(scene_and_kit(view)[0]).values()) for view in views)
        assert all(arrangement in seen for arrangement, _ in groupby(arrangements))
        assert evening.table.said[-1].endswith(("won.", "draw."))
        assert "spy_" not in json.dumps([evening.early_save, evening.table.saved()])
