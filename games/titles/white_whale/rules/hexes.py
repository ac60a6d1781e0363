"""The sea: a disc of hexes, each named by a row letter and a diagonal number."""

from functools import cache

Step = tuple[int, int]

# As (row, diagonal), clockwise from east.
STEPS: tuple[Step, ...] = ((0, 1), (1, 1), (1, 0), (0, -1), (-1, -1), (-1, 0))


@cache
def spaces(radius: int) -> tuple[str, ...]:
    """Every space of a board, row by row."""
    span = range(-radius, radius + 1)
    return tuple(
        _name(radius + r, radius + 1 + d) for r in span for d in span if abs(r - d) <= radius
    )


def centre(radius: int) -> str:
    """The space in the middle."""
    return _name(radius, radius + 1)


def offset(origin: str, space: str) -> Step:
    """How many rows and diagonals lie between two spaces."""
    return ord(space[0]) - ord(origin[0]), int(space[1:]) - int(origin[1:])


def distance(one: str, other: str) -> int:
    """The fewest steps between two spaces."""
    r, d = offset(one, other)
    return max(abs(r), abs(d), abs(r - d))


def in_line(one: str, other: str) -> bool:
    """Say whether a straight line of hexes joins two spaces."""
    r, d = offset(one, other)
    return r == 0 or d == 0 or r == d


@cache
def within(radius: int, origin: str, steps: int) -> tuple[str, ...]:
    """The spaces at most some steps away, the origin included."""
    return tuple(space for space in spaces(radius) if distance(origin, space) <= steps)


def neighbour(radius: int, space: str, step: Step) -> str | None:
    """The next space in one direction, or None at the edge."""
    name = _name(ord(space[0]) - ord("a") + step[0], int(space[1:]) + step[1])
    return name if name in within(radius, space, 1) else None


def pushed(radius: int, space: str, step: Step, steps: int) -> str:
    """Where a push ends. Ruling (Charge): it stops at the edge."""
    for _ in range(steps):
        space = neighbour(radius, space, step) or space
    return space


def towed(radius: int, space: str, whale: str, length: int) -> str:
    """Where a boat ends up once its rope has pulled it back within `length` of the Whale."""

    def as_the_crow_flies(candidate: str) -> int:
        r, d = offset(candidate, whale)
        return r * r + d * d - r * d

    while distance(space, whale) > length:
        # Ruling (Towing): a tie goes to the first clockwise from east, as `min` has it.
        around = (neighbour(radius, space, step) for step in STEPS)
        space = min(filter(None, around), key=as_the_crow_flies)
    return space


def _name(row: int, diagonal: int) -> str:
    return f"{chr(ord('a') + row)}{diagonal}"
