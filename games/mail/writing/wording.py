"""Subjects, times and the fixed passages."""

from datetime import datetime
from zoneinfo import ZoneInfo

from accounts.models import Player
from accounts.time_zones import place_of
from games.mail.matters import Reader
from games.mail.reading.new_text import MARKER
from games.mail.writing.parts import Section
from games.matches.stored import Stored


def host_of(stored: Stored) -> str:
    """The creator's name, with no dot that could make a link of it in a stranger's mail app."""
    name = Player.objects.filter(pk=stored.state.creator or 0).values_list("username", flat=True)
    return " ".join((name.first() or "Someone").replace(".", " ").split())


def subject_for(stored: Stored) -> str:
    return f"{MARKER} {stored.title.name}, match {stored.id}, set up by {host_of(stored)}"


def local_time(moment: datetime, player: Player | None) -> str:
    zone = player.time_zone if player else "UTC"
    local = moment.astimezone(ZoneInfo(zone))
    where = zone if zone == "UTC" else f"{place_of(zone)} time"
    return f"{local:%A} {local.day} {local:%B} at {local:%H:%M} {where}"


def help_for(reader: Reader) -> Section:
    title, seat = reader.stored.title, reader.seat
    lines = [
        '"board": the position as it is now',
        '"rules": how to play',
        '"join" or "decline": answer an invitation',
        '"say Good luck": talk to the table',
        *(['"team Rope it": talk to your own side alone'] if title.guide.sides else []),
        '"away 7": stop your slow clocks for 7 days; "away 0" starts them again',
        '"timezone London": set the time zone of your deadlines',
        '"notices digest": one mail a day; "notices each" or "notices none"',
        '"quiet 22-7": no notices in these hours; "quiet off"',
        '"resign": give up this match. We ask first.',
        '"unsubscribe": no more notices',
    ]
    for name, order in title.orders.items():
        if seat is None or order.concerns(seat):
            lines += [f'"{name} {choice}": {about}' for choice, about in order.choices.items()]
    if title.foresight and (seat is None or title.foresight.concerns(seat)):
        lines += [
            f'"ahead on": be told when you can send your turn ahead. {title.foresight.when}',
            '"ahead off": wait for your turn; "ahead cancel": take back a turn that you sent',
        ]
    about = "Type moves or commands at the top of a reply, with commas or new lines between them."
    return Section("What you can reply", [about], items=lines)


def rules_of(reader: Reader) -> Section:
    lessons = reader.stored.title.guide.lessons
    return Section("How to play", items=[f"{one.heading}: {one.text}" for one in lessons])
