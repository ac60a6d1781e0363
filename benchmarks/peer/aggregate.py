"""A race as the `eventsourcing` library would keep it, with no rules at all."""

from eventsourcing.domain import Aggregate, event


class Race(Aggregate):
    def __init__(self):
        self.pawns = ["start", "start"]

    @event("Moved")
    def move(self, seat, to):
        self.pawns[seat] = to
