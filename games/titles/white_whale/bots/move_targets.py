"""Reading a list of legal moves."""


def targets(moves: list[str], verb: str) -> list[str]:
    """What follows a verb in each of the moves that have it."""
    return [move.split()[1] for move in moves if move.startswith(f"{verb} ")]
