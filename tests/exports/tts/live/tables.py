"""People at a table that follows a match: what they see and do, with no look inside the script."""

import copy
import re
from collections import Counter
from concurrent.futures import wait
from dataclasses import replace
from math import dist

import msgspec

from exports.subjects import boxed_with_options
from games.engine.scenes.spinner_and_die import sector_angle
from games.titles import TITLES
from tests.exports.tts import saves
from tests.exports.tts.fake_game import FRAME, Game
from tests.factories import MatchFactory


def box_from(network, game, seats=None, options=None):
    """A boxed save that was downloaded from the network's site."""
    subject = boxed_with_options(TITLES[game], seats, options)
    return saves.save_of(replace(subject, site=network.site))


def scene_and_kit(match):
    """For a match as the REST API gave it to someone."""
    title = TITLES[match["game"]]
    options = title.options.read(match["options"], len(match["seats"]))
    view = msgspec.convert(match["view"], title.secrets.view_type)
    scene = title.art.scene(view, options)
    return scene, title.art.kit(view, options, scene)


def spaces_in(scene):
    return {piece.name: piece.space for piece in (*scene.pawns, *scene.discs)}


class Table(Game):
    """Whoever sits in the first seat is the host."""

    pushed_at = 0

    def api_tell(self, text, colour, tint):
        assert colour in self.people, "the game raises an error for a message to an empty seat"
        super().api_tell(text, colour, tint)

    def until(self, is_true, seconds=600):
        for _ in range(int(seconds / FRAME)):
            if is_true():
                return self
            # The game's clock must not run far ahead of a site that is holding a poll.
            wait([call.outcome for call in self.requests], timeout=0.02)
            self.wait(FRAME)
        raise AssertionError(f"It never happened: {self.said[-3:]} {self.told} {self.status}")

    def waits_after(self, version):
        """Whether the table has acted out every event up to this one, and has asked for more."""
        polls = (call for call in self.network.calls[::-1] if call.path.endswith("tabletop/"))
        return f"?after={version}&" in next(polls).url

    def seen_by(self, colour):
        seen = self.screen.seen_by(colour, self.people.get(colour) == self.host)
        return {element.get("id"): element for element in seen if element.get("id")}

    @property
    def status(self):
        return self.screen.by_id["status"].get("text")

    def panel(self, colour):
        """The heading and the text that a colour sees in its own panel."""
        seen = self.seen_by(colour)
        parts = (f"{colour}_heading", f"{colour}_text")
        return "\n".join(seen[part].get("text") for part in parts if part in seen)

    def choices(self, colour):
        seen = self.seen_by(colour)
        return [seen[id].get("text") for id in seen if re.fullmatch(rf"{colour}_\d+", id)]

    def push(self, colour, text):
        """Press a button on the screen, and return what its presser was told."""
        self.until(lambda: self.now > self.pushed_at + 0.3)
        self.pushed_at = self.now
        if "online" not in self.seen_by(colour):
            self.script.on_toggle()
        buttons = [e for e in self.seen_by(colour).values() if e.tag == "Button"]
        button, before = next(b for b in buttons if b.get("text") == text), len(self.told)
        self.script[button.get("onClick")](self.player(colour), "-1", button.get("id"))
        return self.told[-1][1] if self.told[before:] else None

    def type_in(self, box, text, colour=None):
        self.until(lambda: self.now > FRAME)
        handler = self.screen.by_id[box].get("onValueChanged")
        self.script[handler](self.player(colour or self.colour_of(self.host)), text, box)

    def watch(self, match):
        self.type_in("match", match["id"])
        assert self.push(self.colour_of(self.host), "Watch") is None
        return self.until(lambda: not self.status.startswith("Looking"))

    def code_for(self, colour):
        assert self.push(colour, "Pair my seat") is None
        self.until(lambda: re.match("[A-Z]{4}-", self.panel(colour)))
        return self.panel(colour).splitlines()[0]

    def pair(self, colour, approve):
        """`approve` is given the code. Returns the colour in which that person then sits."""
        person, code = self.people[colour], self.code_for(colour)
        approve(code)
        self.until(lambda: code not in self.screen.xml)
        self.wait(1)
        return self.colour_of(person)

    def may(self, colour, action, name):
        targets = self.lua.table(self.named(name).proxy)
        return self.script.onPlayerAction(self.player(colour), action, targets)

    def lift(self, colour, name):
        """Pick a piece up, and return the spaces that are then ringed."""
        assert self.may(colour, "PickUp", name)
        piece = self.named(name)
        piece.held_by, piece.goal = colour, {}
        self.script.onObjectPickUp(colour, piece.proxy)
        return [self.space_at(*middle(line["points"][1:])) for line in self.lines]

    def drop(self, colour, name, space=None):
        """Let go a little off the centre, while it is still in the air. Returns any refusal."""
        piece, before = self.named(name), len(self.told)
        x, z = self.centres[space] if space else piece.get("pos")[::2]
        piece.set("pos", [x + 0.2, 3, z - 0.2])
        piece.held_by = None
        self.script.onObjectDrop(colour, piece.proxy)
        return self.told[-1][1] if self.told[before:] else None

    def flip(self):
        for thing in self.things:
            if not thing.kind.endswith("Trigger"):
                thing.data["Locked"] = False
                thing.set("pos", [self.random.uniform(-25, 25), 1, self.random.uniform(-15, 15)])
                thing.set("rot", [self.random.uniform(0, 360) for _ in "xyz"])

    def know_the_board(self, match):
        """Work out where the spaces lie from the save, before anything has been moved."""
        self.first_save, (scene, _) = self.snapshot(), scene_and_kit(match)
        board = saves.named(self.first_save, "Board")
        self.centres = {space.name: saves.point_on(board, space.centre) for space in scene.spaces}
        return self

    def space_at(self, x, z):
        space = min(self.centres, key=lambda name: dist(self.centres[name], (x, z)))
        return space if dist(self.centres[space], (x, z)) < 1.3 else None

    def space_of(self, name):
        """Where a piece stands, or is gliding to."""
        piece = self.named(name)
        x, _, z = piece.goal.get("pos") or piece.get("pos")
        return self.space_at(x, z)

    def load(self, save=None):
        """The same people, after a load or a rewind."""
        for call in self.requests:
            call.hang_up()
        table = Table(save or self.saved(), network=self.network, seed=self.seed + 1)
        table.people, table.host = dict(self.people), self.host
        table.first_save, table.centres = self.first_save, self.centres
        return table

    def snapshot(self):
        return copy.deepcopy(self.saved())

    def names_in_hand(self, colour):
        return sorted(card.name for card in self.hand(colour))

    def check(self, match, *known):
        """Everything stands as a spectator sees it, but for the hands that are `known` here."""
        self.until(lambda: not any(thing.goal for thing in self.things))
        (scene, kit), save = scene_and_kit(match), self.saved()
        assert {name: self.space_of(name) for name in spaces_in(scene)} == spaces_in(scene)
        for first in self.first_save["ObjectStates"]:
            now = self.by_guid.get(first["GUID"])
            if first["Locked"] or first["Name"] in ("Counter", "Die_6"):
                assert now.data["Locked"] == first["Locked"]
                assert dist(now.get("pos"), [first["Transform"][f"pos{a}"] for a in "XYZ"]) < 0.1
        for figure in kit.figures:
            assert saves.is_sunk(save, figure.name) == figure.is_sunk
            assert self.named(figure.name).get("rot")[::2] == [0, 0]
            assert not figure.crew or saves.crew_aboard(save, figure.name) == figure.crew.aboard
        for counter, _ in kit.counters:
            assert self.named(counter.name).data["Counter"]["value"] == counter.value
        for track in kit.tracks:
            assert saves.in_holes(save, kit, track) == track.value
        for die in scene.dice:
            assert not die.value or self.named("Die").api_getRotationValue() == str(die.value)
        for spinner in scene.spinners:
            angle = (self.named("Spinner").get("rot")[1] - 180) % 360
            assert abs(angle - sector_angle(spinner.sectors, spinner.value)) <= 0.5
        self.check_cards(scene, kit, save, dict(known))

    def check_cards(self, scene, kit, save, known):
        for deck, mat in zip(scene.decks, map(kit.mat, kit.deck_mats), strict=True):
            blank = f"{deck.name} card"
            for hand in deck.hands:
                colour = scene.colours[hand.seat]
                assert self.names_in_hand(colour) == known.get(colour, [blank] * hand.size)
            draw = saves.cards_in(saves.lying_on(save, mat, "draw"))
            left = len(deck.unseen) - sum(hand.size for hand in deck.hands)
            assert [card["Nickname"] for card in draw] == [blank] * left
            assert saves.tally(saves.lying_on(save, mat, "discard")) == Counter(deck.discard)
        in_all = sum(len(deck.unseen) + len(deck.discard) for deck in scene.decks)
        assert len(saves.cards_in(save["ObjectStates"])) == in_all


def hand_in(match):
    """The colour of a player's seat, and the names of the cards that they hold."""
    (scene, _), seat = scene_and_kit(match), match["you"]["seat"]
    names = {face.card: face.name for deck in scene.decks for face in deck.faces}
    hands = (hand for deck in scene.decks for hand in deck.hands if hand.seat == seat)
    return scene.colours[seat], sorted(names[card] for hand in hands for card in hand.cards)


def middle(points):
    return (sum(point[axis] for point in points) / len(points) for axis in (0, 2))


def hunt(*players, **settings):
    """A match of White Whale between some REST clients' players. The first is the Whale."""
    return MatchFactory(game="white-whale", players=[api.player for api in players], **settings)


def approval(api, match):
    return lambda code: api.act(match, "pairings", user_code=code)


def caught_up(table, api, match):
    """Wait for the table to show a match as it stands, and return it as that client sees it."""
    seen = api.read(match)
    table.until(lambda: table.waits_after(seen["version"]) or table.status.endswith("is over."))
    table.wait(1.25)
    return seen
