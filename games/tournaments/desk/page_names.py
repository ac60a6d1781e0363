"""The names of the desk's pages."""

from enum import StrEnum


class Page(StrEnum):
    """A page of the desk. Its value is the last part of its address."""

    NEXT_STEP = "steps"
    ENTRANTS = "entrants"
    IMPORT = "import"
    DRAW = "draw"
    TABLES = "tables"
    RULINGS = "rulings"
    STANDINGS = "standings"
    CHANNEL = "channel"
    AUDIT_TRAIL = "trail"

    @property
    def route(self) -> str:
        return f"admin:desk-{self}"

    @property
    def template(self) -> str:
        return f"tournaments/desk/{self.name.lower()}.html"
