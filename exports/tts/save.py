"""A whole save."""

import msgspec

from exports.picture_stores import PictureStore
from exports.subjects import ExportSubject
from exports.tts import notebook, pieces, script
from exports.tts.cards import cards
from exports.tts.objects import Thing


def build_save(position: ExportSubject, album: PictureStore) -> Thing:
    """Lay a position out on the table. The same position always gives the same save."""
    scene, kit, publish = position.scene, position.kit, album.address
    mats, buttons = list(pieces.mats(kit, publish)), list(pieces.buttons(kit, publish))
    parts = [
        *pieces.pawns(scene, kit.mats[0], position.players),
        *pieces.tokens(kit, publish),
        *pieces.markers(kit),
        *pieces.dice_and_counters(scene, kit),
    ]
    fixtures = [*mats, *buttons, *pieces.plaques(kit, publish)]
    things = [*fixtures, *parts, *pieces.zones(scene, kit), *cards(scene, kit, publish)]
    inside = [card for thing in things for card in thing.get("ContainedObjects", ())]
    for number, thing in enumerate(things + inside):
        thing["GUID"] = f"{0xA00001 + number:06x}"
    return {
        "SaveName": position.caption,
        "GameMode": position.title.name,
        "VersionNumber": "v13.2.2",
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "Note": notebook.note(position, album.base),
        "TabStates": notebook.tabs(position, album.base),
        "LuaScript": script.script(position, parts, buttons),
        "LuaScriptState": script.first_state(position, notebook.heading(position)),
        "XmlUI": "",
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "Turns": {
            "Enable": False,
            "Type": 1,
            "TurnOrder": list(scene.colours),
            "PassTurns": True,
            "TurnColor": scene.colours[position.to_play],
        },
        "SnapPoints": pieces.snap_points(kit),
        "ObjectStates": things,
    }


def written(save: Thing) -> bytes:
    """A save as its file: UTF-8, with no escapes for letters, which the game may garble."""
    return msgspec.json.encode(save)


def addresses(save: Thing) -> list[str]:
    """Every picture that a save names, once each."""
    holders = [
        holder
        for thing in save["ObjectStates"]
        for holder in (thing.get("CustomImage", {}), *thing.get("CustomDeck", {}).values())
    ]
    found = (url for holder in holders for key, url in holder.items() if key.endswith("URL"))
    return list(dict.fromkeys(filter(None, found)))
