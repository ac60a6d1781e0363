"""Writing chances for people. An estimate is not shown more finely than it is known."""


def points(change: float, is_exact: bool) -> float:
    """Round a change of chance to percentage points."""
    return round(100 * change, 1 if is_exact else 0)


def percent(chance: float, is_exact: bool) -> str:
    """Write a chance as a percentage. Only a certainty is written as 0% or 100%."""
    rounded, step = points(chance, is_exact), 0.1 if is_exact else 1
    if rounded == 0 and chance > 0:
        return f"under {step:g}%"
    if rounded == 100 and chance < 1:
        return f"over {100 - step:g}%"
    return f"{rounded:g}%"


def signed(change: float, is_exact: bool) -> str:
    """Write a change of chance in points, with its sign."""
    rounded = points(change, is_exact)
    return f"{rounded:+g}".replace("-", "\u2212") if rounded else "0"
