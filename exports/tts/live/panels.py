"""The XML of the panels on the screen. It holds no text of a match: the script fills that in."""

from collections.abc import Sequence

from games.engine.scenes.scene import Colour
from games.engine.scenes.svg import INK, PAPER, element

# What the script needs to know to fit a seat's panel to its buttons, in pixels and in buttons.
SEAT_PANEL = {
    "buttons": 40,
    "width": 400,
    "text_height": 170,
    "row": 42,
    "spacing": 4,
    "choice_columns": 2,
    "space_columns": 8,
}
_PADDING, _GROUND = 10, f"{INK}f0"
_MOVABLE = {"allowDragging": "true", "returnToOriginalPositionWhenReleased": "false"}


def panels(colours: Sequence[Colour]) -> str:
    """Return a save's `XmlUI`: one panel for everyone, and one that each colour alone sees."""
    return "\n".join([_site_panel(), *map(_seat_panel, colours)])


def _site_panel() -> str:
    corner = {"rectAlignment": "UpperLeft"}
    toggle = _button("toggle", "on_toggle", "Play online", width=120, height=32, **corner)
    hosts_part = _column(
        _box("site", "The site's address"),
        _box("match", "To watch: a match's id or link"),
        element(
            "HorizontalLayout",
            _button("watch", "on_site_button", "Watch"),
            _button("leave", "on_site_button", "Play by hand", active="false"),
            spacing=6,
            preferredHeight=32,
        ),
        visibility="Admin",
    )
    body = _column(
        _text("status", 16, preferredHeight=84),
        _button("pair", "on_site_button", "Pair my seat", preferredHeight=32),
        hosts_part,
        id="online",
        active="false",
        width=340,
        height=260,
        offsetXY="0 -38",
        **corner,
        **_framed(),
    )
    return element("Panel", toggle, body, width=340, height=32, offsetXY="90 -90", **corner)


def _seat_panel(colour: Colour) -> str:
    buttons = (
        _button(f"{colour}_{number}", "on_seat_button", "", active="false", **_fitted(16))
        for number in range(1, SEAT_PANEL["buttons"] + 1)
    )
    gap = SEAT_PANEL["spacing"]
    return _column(
        _text(f"{colour}_heading", 26, preferredHeight=34, fontStyle="Bold"),
        _text(f"{colour}_text", 16, preferredHeight=104),
        element("GridLayout", *buttons, id=f"{colour}_grid", spacing=f"{gap} {gap}"),
        id=colour,
        visibility=colour,
        active="false",
        rectAlignment="MiddleRight",
        offsetXY="-10 0",
        width=SEAT_PANEL["width"] + 2 * _PADDING,
        height=SEAT_PANEL["text_height"],
        **_framed(),
        **_MOVABLE,
    )


def _framed() -> dict[str, str]:
    return {"color": _GROUND, "padding": " ".join([str(_PADDING)] * 4)}


def _column(*children: str, **attributes: object) -> str:
    return element(
        "VerticalLayout", *children, spacing=6, childForceExpandHeight="false", **attributes
    )


def _fitted(size: int) -> dict[str, object]:
    return {"resizeTextForBestFit": "true", "resizeTextMaxSize": size}


def _text(id: str, size: int, **attributes: object) -> str:
    wrapped = {"horizontalOverflow": "Wrap", "alignment": "UpperLeft"}
    return element("Text", id=id, color=PAPER, **_fitted(size), **wrapped, **attributes)


def _button(id: str, handler: str, text: str, **attributes: object) -> str:
    return element("Button", id=id, onClick=handler, text=text, **attributes)


def _box(id: str, hint: str) -> str:
    return element(
        "InputField",
        id=id,
        onValueChanged="on_typed",
        placeholder=hint,
        characterLimit=300,
        preferredHeight=32,
    )
