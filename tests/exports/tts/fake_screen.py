"""The game's XML panels: only documented elements and attributes, and who can see what."""

from xml.etree import ElementTree

COMMON = {"id", "active", "visibility", "color", "rectAlignment", "width", "height", "offsetXY"}
COMMON |= {"preferredHeight", "allowDragging", "returnToOriginalPositionWhenReleased"}
TEXT = {"text", "alignment", "fontStyle", "fontSize", "horizontalOverflow"}
TEXT |= {"resizeTextForBestFit", "resizeTextMaxSize"}
LAYOUT = {"padding", "spacing", "childForceExpandHeight"}
ATTRIBUTES = {
    "Panel": set(),
    "Text": TEXT,
    "Button": TEXT | {"onClick"},
    "InputField": TEXT | {"onValueChanged", "placeholder", "characterLimit"},
    "HorizontalLayout": LAYOUT,
    "VerticalLayout": LAYOUT,
    "GridLayout": {"padding", "spacing", "cellSize"},
}


class Undocumented(Exception):
    pass


class Screen:
    def __init__(self, xml):
        self.root = ElementTree.fromstring(f"<Screen>{xml}</Screen>")
        elements = self.root.findall(".//*")
        for element in elements:
            self.check(element, element.attrib)
        named = [element for element in elements if element.get("id")]
        self.by_id = {element.get("id"): element for element in named}
        assert len(self.by_id) == len(named), "two elements share an id"

    @property
    def xml(self):
        """All of it, since a hidden element may be saved, and may reach every machine."""
        return "".join(ElementTree.tostring(part, "unicode") for part in self.root)

    def check(self, element, attributes):
        if element.tag not in ATTRIBUTES:
            raise Undocumented(element.tag)
        if strange := set(attributes) - COMMON - ATTRIBUTES[element.tag]:
            raise Undocumented(f"{element.tag}: {strange}")

    def set(self, id, attribute, value):
        assert isinstance(value, str)
        self.check(self.by_id[id], [attribute])
        self.by_id[id].set(attribute, value)

    def seen_by(self, colour, is_admin, parent=None):
        """The elements on one player's screen. An empty `visibility` shows one to everyone."""
        for element in self.root if parent is None else parent:
            allowed = set(filter(None, element.get("visibility", "").split("|")))
            is_shown = not allowed or colour in allowed or (is_admin and "Admin" in allowed)
            if is_shown and element.get("active") != "false":
                yield element
                yield from self.seen_by(colour, is_admin, element)
