"""The match that an answer to fresh mail proposes, and how a reply token keeps it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from games.engine.contract.title import AnyTitle
from games.engine.contract.variants import Variant
from games.titles import TITLES


class ProposedMatch(NamedTuple):
    """`named` is the built-in variant that the player asked for, if they did."""

    title: AnyTitle
    named: Variant | None
    seats: list[str]

    @classmethod
    def read(cls, kept: Sequence[str]) -> Self:
        game, _, variant = kept[0].partition("/")
        return cls(TITLES[game], TITLES[game].built_in_variant(variant), list(kept[1:]))

    @property
    def kept(self) -> list[str]:
        """The title's slug, with any variant's id after a slash, and then the seats."""
        return [self.title.slug + (f"/{self.named.id}" if self.named else ""), *self.seats]

    @property
    def variant(self) -> Variant | None:
        return self.named or self.title.recommended_variant
