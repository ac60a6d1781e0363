"""Check a Tabletop Simulator save against what real saves look like.

    check_save.py SAVE.json...

Prints one line a fault and exits 1 if there is any. vocabulary.json holds every key path and
JSON type seen in 308 public files (v9.7 to v14.2).
Geometry, images and Lua are not checked here.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

VOCABULARY = json.loads(Path(__file__).with_name("vocabulary.json").read_text())
TYPES = {
    dict: "object",
    list: "array",
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    type(None): "null",
}
NESTED = ("ObjectStates", "ContainedObjects", "ChildObjects", "States")
TRANSFORM = {part + axis for part in ("pos", "rot", "scale") for axis in "XYZ"}


def strange_keys(value, known, path=""):
    if path and TYPES[type(value)] not in known.get(path, ()):
        real = " or ".join(known.get(path, ["no such key"]))
        yield f"{path} is {TYPES[type(value)]}; real saves have {real}"
    elif path in NESTED:
        return
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from strange_keys(
                item, known, f"{path}.{'*' if key.isdigit() else key}".lstrip(".")
            )
    elif isinstance(value, list):
        for item in value:
            yield from strange_keys(item, known, path + "[]")


def card_faults(card_id, sheets):
    if not isinstance(card_id, int) or str(card_id // 100) not in sheets:
        yield f"card {card_id!r} has no sheet"
        return
    sheet = sheets[str(card_id // 100)]
    if not (1 <= sheet["NumWidth"] <= 10 and 1 <= sheet["NumHeight"] <= 7):
        yield "a sheet is at most 10 by 7"
    if card_id % 100 >= sheet["NumWidth"] * sheet["NumHeight"]:
        yield f"card {card_id} lies outside its sheet"


def object_faults(thing, sheets):
    yield from strange_keys(thing, VOCABULARY["objects"])
    name, inside = thing.get("Name"), thing.get("ContainedObjects", [])
    sheets = {**sheets, **thing.get("CustomDeck", {})}
    if name not in VOCABULARY["names"]:
        yield "no real save has an object of this Name"
    if not re.fullmatch("[0-9a-f]{6}", str(thing.get("GUID"))):
        yield "the GUID is not six lower-case hex digits"
    if set(thing.get("Transform", ())) != TRANSFORM:
        yield "the Transform lacks one of its nine numbers"
    if name in ("Deck", "DeckCustom"):
        if len(inside) < 2:
            yield "a pile of fewer than two cards must not be a deck"
        if thing.get("DeckIDs") != [card.get("CardID") for card in inside]:
            yield "DeckIDs differs from the contained cards"
    if name in ("Card", "CardCustom") and sheets:
        yield from card_faults(thing.get("CardID"), sheets)
    if name in ("Custom_Tile", "Custom_Token", "Custom_Board", "Figurine_Custom") and not thing.get(
        "CustomImage", {}
    ).get("ImageURL"):
        yield "it has no image"
    for child in inside:
        yield from object_faults(child, sheets)


def faults(save):
    yield from strange_keys(save, VOCABULARY["save"])
    things = save.get("ObjectStates") or []
    if not things:
        yield "the save has no objects"
    for thing in things:
        yield from (
            f"{thing.get('Name')} {thing.get('GUID')}: {fault}"
            for fault in object_faults(thing, {})
        )
    yield from (
        f"GUID {guid} is used {n} times on the table"
        for guid, n in Counter(t.get("GUID") for t in things).items()
        if n > 1
    )


if __name__ == "__main__":
    found = [
        f"{path}: {fault}"
        for path in sys.argv[1:]
        for fault in faults(json.loads(Path(path).read_text(encoding="utf-8-sig")))
    ]
    print("\n".join(dict.fromkeys(found)) or f"{len(sys.argv) - 1} saves, no fault")
    sys.exit(bool(found) or len(sys.argv) < 2)
