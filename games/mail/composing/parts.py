"""What a mail is made of. The plain-text and HTML forms are both rendered from these."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from games.engine.contract.whole_turns import TurnChoice


class Reading(Struct, frozen=True):
    """Moves that a reply may have meant, and the same in words."""

    moves: tuple[str, ...]
    text: str


class Answer(Struct, omit_defaults=True):
    """What the answer to a mail opens with. It is kept with its letter for a week."""

    headline: str = ""
    lines: list[str] = []
    # The history is told from after this event, so that it shows what the player's moves did.
    since: int | None = None
    # With "alone", nothing is said of the match.
    extras: list[Literal["help", "rules", "resign", "alone", "matches"]] = []
    in_reply_to: str = ""
    # One is proposed and several are numbered, but only while `decision` is still to be made.
    readings: list[Reading] = []
    decision: str = ""
    # It says only that a reply was played as written, so `receipts off` may leave it unsent.
    is_routine: bool = False
    # For an answer to fresh mail: the `ProposedMatch` that "yes" sets up.
    new_match: list[str] = []


@dataclass(frozen=True)
class Section:
    """A part of a mail. Users' text goes only in `items`, so that it cannot read as a move."""

    heading: str = ""
    paragraphs: Sequence[str] = ()
    # They are numbered from 1.
    choices: Sequence[TurnChoice] = ()
    items: Sequence[str] = ()
    closing: Sequence[str] = ()
    # Each is a label and an address.
    links: Sequence[tuple[str, str]] = ()
    # Commands that the HTML offers as buttons.
    buttons: Sequence[str] = ()
    picture: bytes = b""
    # The reply token that its choices and buttons reply with.
    token: str = ""

    def __bool__(self) -> bool:
        words = self.paragraphs, self.choices, self.items, self.closing, self.links, self.buttons
        return any(words) or bool(self.picture)


@dataclass(frozen=True)
class AnnouncementText:
    """The words of a mail about a tournament."""

    headline: str
    sections: Sequence[Section]
