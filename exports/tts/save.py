"""Building a whole save from its parts."""

import msgspec

from exports.picture_stores import PictureStore
from exports.subjects import ExportSubject
from exports.tts import notebook, pieces, script
from exports.tts.cards import cards
from exports.tts.figures import figures
from exports.tts.live.constants import live_constants
from exports.tts.live.panels import panels
from exports.tts.objects import TtsObject, without_bbcode


def build_save(subject: ExportSubject, pictures: PictureStore) -> TtsObject:
    """Lay a subject out on the table. The same subject always gives the same save."""
    scene, kit, publish = subject.scene, subject.kit, pictures.address
    mats, buttons = list(pieces.mats(kit, publish)), list(pieces.buttons(kit, publish))
    names = [without_bbcode(name) for name in subject.players]
    captions = {pawn.name: names[pawn.seat] for pawn in scene.pawns if names}
    parts = [
        *figures(kit, pictures, captions),
        *pieces.pawns(scene, kit, captions),
        *pieces.tokens(kit, publish),
        *pieces.markers(kit),
        *pieces.dice_and_counters(scene, kit),
    ]
    fixtures = [*mats, *buttons, *pieces.plaques(kit, publish)]
    things = [*fixtures, *parts, *pieces.zones(scene, kit), *cards(scene, kit, publish)]
    inside = [card for thing in things for card in thing.get("ContainedObjects", ())]
    for number, thing in enumerate(things + inside):
        thing["GUID"] = f"{0xA00001 + number:06x}"
    live = live_constants(subject, [*fixtures, *parts], publish)
    return {
        "SaveName": without_bbcode(subject.caption),
        "GameMode": subject.title.name,
        "VersionNumber": "v13.2.2",
        "Gravity": 0.5,
        "PlayArea": 0.5,
        "Table": "Table_RPG",
        "Sky": "Sky_Museum",
        "Note": notebook.note(subject, pictures.base),
        "TabStates": notebook.tabs(subject, pictures.base),
        "LuaScript": script.script(subject, parts, buttons, live),
        "LuaScriptState": script.first_state(subject),
        "XmlUI": panels(scene.colours),
        "Hands": {"Enable": True, "DisableUnused": False, "Hiding": 0},
        "Turns": {
            "Enable": False,
            "Type": 1,
            "TurnOrder": list(scene.colours),
            "PassTurns": True,
            "TurnColor": scene.colours[subject.to_play],
        },
        "SnapPoints": pieces.snap_points(kit),
        "ObjectStates": things,
    }


def encode_save(save: TtsObject) -> bytes:
    """Encode a save as UTF-8, with no escapes for letters, which the game may garble."""
    return msgspec.json.encode(save)


def picture_addresses(save: TtsObject) -> list[str]:
    """Return the address of every picture and mesh that a save names, once each."""
    holders = [
        holder
        for thing in save["ObjectStates"]
        for holder in (
            thing.get("CustomImage", {}),
            thing.get("CustomMesh", {}),
            *thing.get("CustomDeck", {}).values(),
        )
    ]
    found = (url for holder in holders for key, url in holder.items() if key.endswith("URL"))
    return list(dict.fromkeys(filter(None, found)))
