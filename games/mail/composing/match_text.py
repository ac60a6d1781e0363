"""A match in words and as a picture, made from one seat's view alone."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from exports.phone_picture import phone_picture
from exports.rasterize import png
from games.engine.contract.whole_turns import TurnChoice
from games.engine.match.visibility import view_of, viewer_for
from games.engine.scenes.scene import Art, Badge, Scene
from games.engine.words.english import counted
from games.mail.composing.parts import Section
from games.mail.models import Thread
from games.matches.play import talk
from games.matches.reading.history import History
from games.matches.reading.ruling_text import describe_ruling
from games.matches.reading.seat_names import display_names
from games.notices.recipient import Recipient
from games.variants.selectors import variant_to_name

_MOST_TURNS, _MOST_MESSAGES = 16, 30
# Pixels of the picture for each pixel of a phone's layout.
_PIXEL_RATIO = 2


class MatchText:
    """The passages about a match that has started, for a recipient who has a seat in it."""

    def __init__(self, recipient: Recipient, seat: int) -> None:
        self._recipient, self._seat, stored = recipient, seat, recipient.stored
        viewer = viewer_for(stored.title, stored.state, recipient.player_id)
        self._view = view_of(stored.title, stored.state, viewer)
        self._scene: Scene = stored.title.art.scene(self._view, stored.state.options)
        self._history = History(stored, viewer)

    def happened(self, after: int | None) -> Section:
        """Return a line for each turn after an event; by default, since the seat's last move."""
        history = self._history
        mine = history.last_choice(self._seat)
        first = after + 1 if after else history.first_unseen(self._seat) or mine or 1
        if mine and not after and self._recipient.stored.state.is_over:
            # A result tells of the deciding move, even to whoever made it.
            first = min(first, mine)
        lines = [line.text for line in history.recap(self._seat, first)]
        if (earlier := len(lines) - _MOST_TURNS) > 0:
            lines = [f"({counted(earlier, 'earlier line')} left out)", *lines[earlier:]]
        return Section("What happened", items=lines)

    def said(self, thread: Thread) -> Section:
        """The talk since the recipient's last turn, or our last mail if they use only mail."""
        stored, mine = self._recipient.stored, self._history.last_choice(self._seat)
        since = datetime.fromisoformat(self._history.times[(mine or 1) - 1])
        if thread.by_mail_at is not None and thread.last_sent_at:
            since = min(since, thread.last_sent_at)
        heard = talk.heard_by(stored, self._recipient.player_id).filter(created_at__gte=since)
        others = heard.exclude(player=self._recipient.player_id or 0).reverse()[:_MOST_MESSAGES]
        lines = [
            f"{talk.writer_name(line, stored)}"
            f"{'' if line.side is None else ', to your side'}: {line.text}"
            for line in others
        ]
        return Section("What was said", items=lines[::-1])

    def board(self) -> Section:
        stored, scene = self._recipient.stored, self._scene
        names = display_names(stored)
        names[self._seat] = f"you, {names[self._seat]}"
        lines = [_standing(badge, name) for badge, name in zip(scene.badges, names, strict=False)]
        lines += [*(disc.note for disc in scene.discs if disc.note), *scene.notes]
        if not stored.state.is_over:
            lines += stored.title.words.guide.describe_board(
                self._view, stored.state.options, self._seat
            )
        variant = variant_to_name(stored.title, stored.state)
        if variant and variant.is_built_in:
            lines.append(f"The variant is {variant.name}.")
        return Section("The board", items=lines)

    def picture(self, choices: Sequence[TurnChoice]) -> Section:
        """Return the board as a PNG, with each choice's number on it."""
        spaces = [choice.space for choice in choices]
        return Section(picture=_drawn(phone_picture(self._scene, self._seat, spaces)))

    def hand(self) -> Section:
        lines = []
        for deck in self._scene.decks:
            cards = next((hand.cards for hand in deck.hands if hand.seat == self._seat), None) or ()
            for face in deck.faces:
                if count := cards.count(face.card):
                    held = f"{count} {face.name} cards" if count > 1 else f"One {face.name}"
                    lines.append(f"{held}: {face.effect}")
        return Section("Your hand", items=lines)

    def places(self) -> Section:
        stored = self._recipient.stored
        names, result = display_names(stored), stored.result
        ranked = sorted((place, seat) for seat, place in enumerate(result.places if result else ()))
        lines = [
            f"Place {place}: {stored.title.words.describe_seat(seat, names)}"
            for place, seat in ranked
        ]
        return Section("The result", items=lines)

    def ruling(self) -> Section:
        stored = self._recipient.stored
        if stored.ruling is None:
            return Section()
        lines = [describe_ruling(stored), f"The reason: {stored.ruling.reason}"]
        return Section("The ruling", items=lines)


# Drawing is most of a mail's cost, and an answer often shows the position of the mail before.
@lru_cache(maxsize=8)
def _drawn(art: Art) -> bytes:
    return png(art, _PIXEL_RATIO)


def _standing(badge: Badge, name: str) -> str:
    gauge = (
        [f"{badge.gauge[0].lower()} {badge.gauge[1]} of {badge.gauge[2]}"] if badge.gauge else []
    )
    return f"{badge.role} ({name}): {', '.join([*badge.facts, *gauge])}"
