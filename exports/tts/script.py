"""A save's Lua, and the state that it starts from. Neither holds a player's name."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from exports.subjects import ExportSubject
from exports.tts.cards import blank_name
from exports.tts.figures import SUNK_HEIGHT, SUNK_RGB, script_figures, sharing
from exports.tts.notebook import heading
from exports.tts.objects import MAT_TOP, TtsObject, on_mat, tint, unit
from exports.tts.pieces import BUTTON_RGB, marker_lift, marker_names
from games.engine.scenes.kit import Mat, read_lua

_BY_HAND = ("jobs", "places", "figures", "tracks", "cards")
_LIVE = (
    *("text", "address", "web", "link", "pairing", "seats", "moves", "drops", "rings", "acting"),
    *("fixtures", "layout", "piles", "site_panel", "seat_panel", "start"),
)
# Each file is a block, so that its local names are its own.
_SHARED = "\n".join(
    f"do\n{read_lua('exports.tts', f'lua/{name}.lua')}end\n"
    for name in (*_BY_HAND, *(f"live/{name}" for name in _LIVE))
)


def script(
    subject: ExportSubject,
    parts: Sequence[TtsObject],
    buttons: Sequence[TtsObject],
    live_constants: Mapping[str, object],
) -> str:
    """Write the Lua for a save whose movable `parts` and `buttons` have their GUIDs."""
    scene, kit = subject.scene, subject.kit
    box = {
        "colours": scene.colours,
        "heading": heading(replace(subject, players=())),
        "guids": {part["Nickname"]: part["GUID"] for part in parts},
        "buttons": [
            {"guid": tile["GUID"], "label": b.label, "action": b.action, "tooltip": b.tooltip}
            for b, tile in zip(kit.buttons, buttons, strict=True)
        ],
        "button_tint": tint(BUTTON_RGB),
        "mat_top": MAT_TOP,
        "mats": {mat.name: _mat(mat) for mat in kit.mats},
        "figures": script_figures(kit),
        "sharing": [
            {"width": width, "centres": centres}
            for width, centres in map(sharing, range(1, len(kit.figures) + 1))
        ],
        "sunk": {"height": SUNK_HEIGHT, "tint": tint(SUNK_RGB)},
        "tracks": {
            track.mat: {
                "markers": marker_names(track),
                "holes": track.holes,
                "spares": track.spares,
                "lift": marker_lift(track, kit.mat(track.mat)),
            }
            for track in kit.tracks
        },
        "deck_names": [deck.name for deck in scene.decks],
        "deck_mats": dict(zip((deck.name for deck in scene.decks), kit.deck_mats, strict=True)),
        "deck_of": {
            name: deck.name
            for deck in scene.decks
            for name in (blank_name(deck), *(face.name for face in deck.faces))
        },
        **live_constants,
    }
    return "\n".join(
        [_assigned("BOX", box), _assigned("CONSTANTS", kit.script_constants), _SHARED, kit.script]
    )


def first_state(subject: ExportSubject) -> str:
    """The JSON that the script's `onLoad` is first given."""
    state = {
        "playing": subject.scene.colours,
        "address": {"site": subject.site, "match": subject.match},
        "has_begun": not subject.is_boxed,
        "jobs": list(_first_jobs(subject)),
        "glides": {},
        **subject.kit.script_state,
    }
    return json.dumps(state, ensure_ascii=False)


def _first_jobs(subject: ExportSubject) -> Iterator[dict[str, object]]:
    """Anyone can work out the order that unseen cards were laid out in, so shuffle them all."""
    for deck in subject.scene.decks:
        hidden = {
            subject.scene.colours[hand.seat]: hand.size
            for hand in deck.hands
            if hand.cards is None and hand.size
        }
        for colour in hidden:
            yield {"name": "stack", "deck": deck.name, "from": colour, "onto": "draw"}
        yield {"name": "shuffle", "deck": deck.name}
        for colour, size in hidden.items():
            yield {"name": "draw", "deck": deck.name, "colour": colour, "size": size}


def _mat(mat: Mat) -> dict[str, object]:
    left, _, far = on_mat(mat, (0, 0))
    spaces = {space.name: [round(value, 1) for value in space.centre] for space in mat.spaces}
    size = {"width": mat.art.width * unit(mat), "depth": mat.art.height * unit(mat)}
    return {"left": left, "far": far, **size, "unit": unit(mat), "spaces": spaces}


def _assigned(name: str, fields: Mapping[str, object]) -> str:
    lines = "".join(f"  {key} = {_literal(value)},\n" for key, value in fields.items())
    return f"{name} = {{\n{lines}}}\n"


def _literal(value: object) -> str:
    match value:
        case Mapping():
            inside = (f"[{_literal(key)}] = {_literal(item)}" for key, item in value.items())
        case list() | tuple():
            inside = (_literal(item) for item in value)
        case float():
            return f"{value:.7g}"
        case _:
            return json.dumps(value, ensure_ascii=False)
    return "{" + ", ".join(inside) + "}"
