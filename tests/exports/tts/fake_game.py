# ruff: noqa: N802 - the game names its calls
"""Tabletop Simulator as a script sees it: a real Lua 5.2, and only the documented calls.

It has no physics, but it keeps the delays that break scripts: a glide or a deal takes time, a new
pile cannot be used at once, and an object that has been destroyed cannot be used at all. Its JSON,
its screen and its requests are in the modules beside this one.
"""

import copy
import json
from collections import Counter
from itertools import count
from random import Random

from lupa.lua52 import LuaRuntime, lua_type

from tests.exports.tts import fake_json
from tests.exports.tts.fake_screen import Screen, Undocumented
from tests.exports.tts.fake_web import BROKEN, SILENT, Call, NoNetwork

FRAME, GLIDE, SPAWN, ROLL = 0.125, 0.6, 0.1, 1.4
SEATS = {"White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink"}
# Each is sent to every player's machine.
MOST_SCREEN_CHANGES_A_FRAME = 200
BUTTON_KEYS = {"click_function", "function_owner", "label", "position", "rotation", "tooltip"}
BUTTON_KEYS |= {"width", "height", "font_size", "color"}
ACTIONS = ("Copy", "Cut", "Delete", "FlipOver", "Group", "PickUp", "Randomize", "Select")
TYPES = {"Card": "Card", "Deck": "Deck", "Die_6": "Dice", "Custom_Tile": "Tile"}

# Makes tables that pass every lookup to Python, and takes away what the game's Lua lacks.
# Once Lua has collected one Python object, lupa 2.8 may mistake another for it, so all are kept.
PRELUDE = """
os, io, debug, package, require, dofile, loadfile, python, bit32 = nil
for _, name in ipairs({ "find", "match", "gmatch", "gsub" }) do
  local real, find = string[name], string.find
  string[name] = function(text, ...)
    local is_plain = name == "find" and select(3, ...)
    assert(is_plain or not find(text, "[\\128-\\255]"), "a pattern would see only low bytes")
    return real(text, ...)
  end
end
local kept = {}
local function keep(value)
  if type(value) == "userdata" then kept[value] = true end
  return value
end
return function(look_up)
  keep(look_up)
  return setmetatable({}, {
    __index = function(_, key) return keep(look_up(key)) end,
    __newindex = function(_, key) error("cannot set " .. key) end,
  })
end
"""


def only_keys(settings, call, *documented):
    if strange := set(settings) - set(documented):
        raise Undocumented(f"{call}: {strange}")


def vector(given):
    assert lua_type(given) == "table", f"{given!r} is not a vector"
    values = [
        given[axis] if given["x"] is not None else given[n] for n, axis in enumerate("xyz", 1)
    ]
    assert all(type(value) in (int, float) for value in values), values
    return values


def colours_in(given):
    colours = set(given.values())
    assert colours <= {*SEATS, "Grey", "Black"}
    return colours


class Thing:
    """An object on the table. Methods that begin with `api_` are what a script may reach."""

    def __init__(self, game, data, spawning=0):
        self.game, self.data, self.buttons = game, data, []
        self.goal, self.arrives, self.ready = {}, 0, game.now + spawning
        self.lands, self.held_by, self.is_destroyed = 0, None, False
        self.hidden_from, self.invisible_to = set(), set()
        self.proxy, self.methods = game.proxy(self.look_up), {}

    name = property(lambda self: self.data["Nickname"])
    kind = property(lambda self: self.data["Name"])
    cards = property(lambda self: self.data.get("ContainedObjects", [self.data]))

    def get(self, part):
        return [self.data["Transform"][part + axis] for axis in "XYZ"]

    def set(self, part, values):
        self.goal.pop(part, None)
        self.data["Transform"] |= {part + axis: v for axis, v in zip("XYZ", values, strict=True)}

    def glide(self, part, values):
        # Half-way, as a save made meanwhile would find it.
        self.set(part, [(a + b) / 2 for a, b in zip(self.get(part), values, strict=True)])
        self.goal[part], self.arrives = values, self.game.now + GLIDE

    def look_up(self, key):
        assert key == "isDestroyed" or not self.is_destroyed, f"{self.name} has been destroyed"
        fields = {
            "type": TYPES.get(self.kind, "Generic"),
            "spawning": self.game.now < self.ready,
            "resting": self.game.now >= self.lands and not self.goal,
            "held_by_color": self.held_by,
        }
        if key in fields:
            return fields[key]
        if not hasattr(self, f"api_{key}"):
            raise Undocumented(f"obj.{key}")
        return self.methods.setdefault(key, getattr(self, f"api_{key}"))

    def require(self, *kinds):
        assert self.kind in kinds, f"{self.name} is a {self.kind}"
        assert self.game.now >= self.ready, f"{self.name} is still spawning"

    def api_getName(self):
        return self.name

    def api_getGUID(self):
        return self.data["GUID"]

    def api_setDescription(self, text):
        self.data["Description"] = text

    def api_getLock(self):
        return self.data["Locked"]

    def api_setLock(self, is_locked):
        self.data["Locked"] = is_locked

    def api_isDestroyed(self):
        return self.is_destroyed

    def api_destruct(self):
        self.game.destroy(self)

    def api_highlightOn(self, tint, seconds):
        assert vector(tint) and seconds > 0

    def api_setHiddenFrom(self, colours):
        self.hidden_from = colours_in(colours)

    def api_setInvisibleTo(self, colours):
        self.invisible_to = colours_in(colours)

    def api_getJSON(self):
        return json.dumps(self.data)

    def api_getPosition(self):
        return self.game.to_lua(dict(zip("xyz", self.get("pos"), strict=True)))

    def api_getRotation(self):
        return self.game.to_lua({a: v % 360 for a, v in zip("xyz", self.get("rot"), strict=True)})

    def api_setPosition(self, position):
        self.set("pos", vector(position))

    def api_setRotation(self, rotation):
        self.set("rot", vector(rotation))

    def api_getScale(self):
        return self.game.to_lua(dict(zip("xyz", self.get("scale"), strict=True)))

    def api_setScale(self, scale):
        self.set("scale", vector(scale))

    def api_setColorTint(self, tint):
        self.data["ColorDiffuse"] = {channel: tint[channel] for channel in "rgb"}

    def api_setPositionSmooth(self, position, collide, fast):
        self.glide("pos", vector(position))

    def api_setRotationSmooth(self, rotation, collide, fast):
        self.glide("rot", vector(rotation))

    def api_isSmoothMoving(self):
        return bool(self.goal)

    def api_createButton(self, settings):
        only_keys(settings, "createButton", *BUTTON_KEYS)
        assert self.game.script.rawequal(settings.function_owner, self.game.whole_table)
        assert vector(settings.position)
        self.buttons.append(dict(settings))

    def api_getValue(self):
        self.require("Counter")
        return self.data["Counter"]["value"]

    def api_setValue(self, value):
        self.require("Counter")
        self.data["Counter"]["value"] = int(value)

    def api_roll(self):
        self.require("Die_6")
        value = self.game.rolls.pop(0) if self.game.rolls else self.game.random.randint(1, 6)
        self.lands = self.game.now + ROLL
        self.api_setRotationValue(value)

    def api_setRotationValue(self, value):
        self.require("Die_6")
        self.set("rot", list(self.data["RotationValues"][int(value) - 1]["Rotation"].values()))

    def api_getRotationValue(self):
        assert self.game.now >= self.lands, "the die is still rolling"
        faces = self.data["RotationValues"]
        return next(f["Value"] for f in faces if list(f["Rotation"].values()) == self.get("rot"))

    def api_getQuantity(self):
        return len(self.cards) if self.kind == "Deck" else -1

    def api_getObjects(self):
        self.require("Deck")
        return self.game.to_lua(
            [{"index": n, "name": c["Nickname"]} for n, c in enumerate(self.cards)]
        )

    def api_shuffle(self):
        self.require("Deck")
        self.game.random.shuffle(self.cards)
        self.data["DeckIDs"] = [card["CardID"] for card in self.cards]

    def api_deal(self, number, colour):
        self.require("Deck", "Card")
        assert 1 <= number <= max(1, len(self.cards) - 1), "a deck's last card is another object"
        hand = self.game.zone(colour).get("pos")
        for _ in range(int(number)):
            card = self.take(0) if self.kind == "Deck" else self
            card.set("rot", [0, 180, 0])
            card.glide("pos", hand)

    def api_takeObject(self, settings):
        self.require("Deck")
        only_keys(settings, "takeObject", "index", "position", "rotation", "smooth")
        card = self.take(int(settings.index))
        card.set("pos", vector(settings.position))
        card.set("rot", vector(settings.rotation))
        return card.proxy

    def take(self, index):
        taken = self.game.spawn(self.cards.pop(index), self)
        self.data["DeckIDs"] = [card["CardID"] for card in self.cards]
        if len(self.cards) == 1:
            self.game.spawn(self.cards[0], self)
            self.game.destroy(self)
        return taken


class Game:
    """A loaded save. `said` gathers what everyone was told, and `told` what one player was."""

    def __init__(self, save, seated=None, seed=0, network=None):
        self.save, self.random, self.seed = copy.deepcopy(save), Random(seed), seed
        self.now, self.timers, self.ids = 0, {}, count(1)
        self.said, self.told, self.rolls, self.note = [], [], [], save["Note"]
        self.lua = LuaRuntime(register_eval=False, register_builtins=False)
        self.proxy = self.lua.execute(PRELUDE)
        self.things = [Thing(self, data) for data in self.save["ObjectStates"]]
        self.by_guid = {thing.data["GUID"]: thing for thing in self.things}
        self.colours = [t.data["FogColor"] for t in self.things if t.kind == "HandTrigger"]
        # The Steam id of whoever sits in each colour. The first of them is the host.
        self.people = {c: f"id of {c}" for c in (self.colours if seated is None else seated)}
        self.host = next(iter(self.people.values()))
        self.screen, self.lines = Screen(save["XmlUI"]), self.save.pop("VectorLines", [])
        self.network, self.requests, self.conditions = network or NoNetwork(), {}, []
        self.each_frame, self.screen_changes = lambda: None, Counter()
        self.script = self.lua.globals()
        self.script.math.randomseed(seed)
        self.whole_table = self.only(
            getVectorLines=lambda: self.to_lua(self.lines) if self.lines else None,
            setVectorLines=self.api_draw,
        )
        for name, value in self.api().items():
            self.script[name] = value
        self.lua.execute(save["LuaScript"])
        self.script.onLoad(save["LuaScriptState"])

    def api(self):
        return {
            "Global": self.whole_table,
            "spawnObjectJSON": self.api_spawn,
            "getObjectFromGUID": lambda guid: getattr(self.by_guid.get(guid), "proxy", None),
            "getObjects": lambda: self.lua.table(*(thing.proxy for thing in self.things)),
            "group": self.api_group,
            "broadcastToAll": lambda text, tint: self.said.append(vector(tint) and text),
            "broadcastToColor": self.api_tell,
            "Player": self.only(
                Action=self.only(**{action: action for action in ACTIONS}),
                **{colour: self.player(colour) for colour in (*SEATS, "Black")},
            ),
            "Notes": self.only(
                getNotes=lambda: self.note, setNotes=lambda text: setattr(self, "note", text)
            ),
            "Time": self.only({"time": lambda: self.now}),
            "UI": self.only(
                {"loading": lambda: self.now < FRAME},
                getAttribute=lambda id, attribute: self.loaded_screen().by_id[id].get(attribute),
                setAttribute=self.api_show,
            ),
            "WebRequest": self.only(custom=self.api_request),
            "Wait": self.only(
                time=self.api_wait,
                condition=self.api_condition,
                stop=lambda id: self.timers.pop(id, None),
            ),
            "JSON": self.only(
                encode=lambda value: fake_json.encode(self.from_lua(value)),
                decode=lambda text: self.to_lua(fake_json.decode(text)),
            ),
        }

    def only(self, changing=(), **members):
        """A table with these members alone. Those that are `changing` are given as functions."""

        def look_up(key):
            if key in changing:
                return changing[key]()
            if key not in members:
                raise Undocumented(key)
            return members[key]

        return self.proxy(look_up)

    def player(self, colour):
        def hand_transform():
            if not self.zone(colour):
                return None
            parts = {"position": "pos", "rotation": "rot"}
            axes = {k: zip("xyz", self.zone(colour).get(p), strict=True) for k, p in parts.items()}
            return self.to_lua({key: dict(values) for key, values in axes.items()})

        changing = {
            "seated": lambda: colour in self.people,
            "steam_id": lambda: self.people.get(colour),
            "admin": lambda: self.people.get(colour) == self.host,
        }
        return self.only(
            changing,
            color=colour,
            broadcast=lambda text, tint: self.told.append(vector(tint) and (colour, text)),
            changeColor=lambda to: self.change_seat(colour, to),
            getHandTransform=hand_transform,
            getHandObjects=lambda: self.lua.table(*(card.proxy for card in self.hand(colour))),
        )

    def loaded_screen(self):
        assert self.now >= FRAME, "the screen is still loading"
        return self.screen

    def api_tell(self, text, colour, tint):
        self.told.append(vector(tint) and (colour, text))

    def api_show(self, id, attribute, value):
        self.loaded_screen().set(id, attribute, value)
        self.screen_changes[self.now] += 1
        assert self.screen_changes[self.now] <= MOST_SCREEN_CHANGES_A_FRAME

    def api_draw(self, lines):
        self.lines = self.from_lua(lines)
        for line in self.lines:
            only_keys(line, "setVectorLines", "points", "color", "thickness", "rotation")

    def api_spawn(self, settings):
        only_keys(settings, "spawnObjectJSON", "json", "position", "rotation", "callback_function")
        data = json.loads(settings.json)
        for part in (data, *data.get("ContainedObjects", ())):
            if "GUID" not in part or part["GUID"] in self.by_guid:
                part["GUID"] = f"{self.random.getrandbits(24):06x}"
        thing = self.spawn(data, Thing(self, data))
        for part, given in {"pos": settings.position, "rot": settings.rotation}.items():
            if given:
                thing.set(part, vector(given))
        if on_spawned := settings.callback_function:
            self.api_wait(lambda: on_spawned(thing.proxy), SPAWN)
        return thing.proxy

    def api_request(self, url, method, download, body, headers, callback):
        assert download and all(isinstance(text, str) for text in (body, *headers.values()))
        call = Call(url, method, body, dict(headers))
        self.network.start(call)
        self.requests[call] = callback
        return self.only(dispose=call.hang_up)

    def deliver(self, call):
        """As in the game, a 4xx or 5xx is no error, and a request is gone once it has ended."""
        reply, callback = call.outcome.result(), self.requests.pop(call)
        if reply == SILENT:
            return
        status, text, headers = (0, None, ()) if reply == BROKEN else reply
        headers = {name.lower(): value for name, value in headers}
        fields = {
            "is_error": reply == BROKEN,
            "response_code": status,
            "text": text,
            "getResponseHeader": lambda name: headers.get(name.lower()),
        }
        callback(self.only({key: lambda key=key: fields[key] for key in fields}))
        fields.clear()

    def api_condition(self, function, is_met, seconds=None, on_timeout=None):
        self.conditions.append((function, is_met, self.now + (seconds or 1e9), on_timeout))

    def api_wait(self, function, seconds, repetitions=1):
        self.timers[id := next(self.ids)] = [self.now + seconds, function, seconds, repetitions]
        return id

    def api_group(self, proxies):
        same = self.script.rawequal
        piles = [t for proxy in proxies.values() for t in self.things if same(t.proxy, proxy)]
        for pile in piles:
            pile.require("Card", "Deck")
        self.merge(piles)

    def merge(self, piles):
        cards = [card for pile in piles for card in pile.cards]
        deck = {key: value for key, value in cards[0].items() if key != "CardID"}
        guid = next(g for n in count(0xD00000) if (g := f"{n:06x}") not in self.by_guid)
        deck |= {"Name": "Deck", "Nickname": "", "GUID": guid}
        deck |= {"ContainedObjects": cards, "DeckIDs": [card["CardID"] for card in cards]}
        deck["CustomDeck"] = {key: s for card in cards for key, s in card["CustomDeck"].items()}
        for pile in piles:
            self.destroy(pile)
        return self.spawn(deck, piles[0])

    def spawn(self, data, where):
        thing = Thing(self, data | {"Transform": dict(where.data["Transform"])}, SPAWN)
        self.things.append(thing)
        self.by_guid[data["GUID"]] = thing
        return thing

    def destroy(self, thing):
        self.script.onObjectDestroy(thing.proxy)
        thing.is_destroyed = True
        self.things.remove(thing)
        del self.by_guid[thing.data["GUID"]]

    def to_lua(self, value):
        if isinstance(value, dict):
            return self.lua.table_from({key: self.to_lua(item) for key, item in value.items()})
        return self.lua.table(*map(self.to_lua, value)) if isinstance(value, list) else value

    def from_lua(self, value):
        if lua_type(value) is None:
            assert value is None or isinstance(value, str | int | float), "store GUIDs, not objects"
            return value
        assert lua_type(value) == "table" and self.script.getmetatable(value) is None
        if all(isinstance(key, str) for key in value) and list(value):
            return {key: self.from_lua(item) for key, item in value.items()}
        assert sorted(value) == list(range(1, len(value) + 1)), "JSON has no sparse lists"
        return [self.from_lua(value[n]) for n in sorted(value)]

    # What players do.

    @property
    def state(self):
        return json.loads(self.script.onSave())

    @property
    def buttons(self):
        return [(thing, button) for thing in self.things for button in thing.buttons]

    def colour_of(self, person):
        return next((colour for colour, one in self.people.items() if one == person), None)

    def change_seat(self, colour, to):
        assert to not in self.people
        self.people[to] = self.people.pop(colour)
        self.script.onPlayerChangeColor(to)

    def named(self, name):
        return next(thing for thing in self.things if thing.name == name)

    def zone(self, colour):
        zones = (thing for thing in self.things if thing.kind == "HandTrigger")
        return next((zone for zone in zones if zone.data["FogColor"] == colour), None)

    def hand(self, colour):
        zone = self.zone(colour)
        box = list(zip(zone.get("pos"), zone.get("scale"), strict=True))
        return [
            card
            for card in self.things
            if card.kind == "Card"
            and all(
                abs(at - mid) < size / 2
                for at, (mid, size) in zip(card.get("pos"), box, strict=True)
            )
        ]

    def click(self, label, colour, *, right=False):
        """Press a button, and return the refusal if there was one."""
        thing, button = next(pair for pair in self.buttons if pair[1]["label"] == label)
        before = len(self.told)
        self.script[button["click_function"]](thing.proxy, colour, right)
        return self.told[-1][1] if self.told[before:] else None

    def press(self, label, colour, *, right=False):
        refusal = self.click(label, colour, right=right)
        self.settle()
        return refusal

    def wait(self, seconds):
        until = self.now + seconds
        while self.now < until:
            self.now += FRAME
            for thing in self.things:
                if thing.goal and self.now >= thing.arrives:
                    for part, values in list(thing.goal.items()):
                        thing.set(part, values)
            for id, timer in list(self.timers.items()):
                if self.now >= timer[0] and id in self.timers:
                    timer[0], timer[3] = self.now + timer[2], timer[3] - 1
                    if timer[3] == 0:
                        del self.timers[id]
                    timer[1]()
            self.check_conditions()
            for call in [call for call in self.requests if call.outcome.done()]:
                self.deliver(call)
            self.each_frame()

    def check_conditions(self):
        waiting, self.conditions = self.conditions, []
        for condition in waiting:
            function, is_met, ends, on_timeout = condition
            if is_met():
                function()
            elif self.now < ends:
                self.conditions.append(condition)
            elif on_timeout:
                on_timeout()

    def settle(self):
        for _ in range(400):
            self.wait(0.25)
            if not self.script.is_busy() and not any(thing.goal for thing in self.things):
                return self
        raise AssertionError(f"The table never settled: {self.state}")

    def saved(self):
        things = [thing.data for thing in self.things]
        drawn = {"VectorLines": self.lines} if self.lines else {}
        shown = {"Note": self.note, "XmlUI": self.screen.xml, **drawn}
        return self.save | shown | {"ObjectStates": things, "LuaScriptState": self.script.onSave()}

    def reloaded(self):
        """What a load or a rewind gives: the objects and the state, but no timer and no button."""
        return Game(self.saved(), self.people, self.seed + 1)
