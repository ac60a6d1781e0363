"""Krill with every kind of option, none of which changes its rules."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.engine.contract.options import OptionSpec
from tests.games.titles.krill import KRILL, Options


class Tide(StrEnum):
    LOW = "low"
    SPRING_TIDE = "spring-tide"


class Net(Struct, frozen=True):
    holes: Annotated[int, Meta(title="Holes", ge=0)] = 1
    is_wet: Annotated[bool, Meta(title="Wet")] = False


class FussyOptions(Options, frozen=True):
    at_night: Annotated[bool, Meta(title="By night", description="Play <after> dark.")] = True
    tide: Annotated[Tide, Meta(title="Tide", description="How high the sea is.")] = Tide.LOW
    gulps: Annotated[Literal[1, 3], Meta(title="Gulps", description="In a turn.")] = 1
    wind: Annotated[Tide | None, Meta(title="Wind", description="None by default.")] = None
    depth: Annotated[float, Meta(title="Depth", description="In fathoms.", ge=0.5)] = 1.5
    motto: Annotated[str, Meta(title="Motto", description="Any text.", max_length=9)] = "Gulp"
    net: Annotated[Net, Meta(title="Net", description="What catches them.")] = Net()
    waves: Annotated[tuple[int, ...], Meta(title="Waves", description="Their heights.")] = (1, 2)


FUSSY_KRILL = replace(KRILL, options=OptionSpec(type=FussyOptions))
