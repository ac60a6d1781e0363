"""What an app adds to `/readyz` and `/metrics`, in its `monitoring.py`."""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from games.common.hooks import Hook

# Returns None if all is well, or else what is wrong and where to look.
readiness_checks: Hook[Callable[[], str | None]] = Hook("monitoring")
# Registered under the metric's name. Its docstring is the metric's help text.
gauges: Hook[Callable[[], float]] = Hook("monitoring")


def seconds_since(moment: datetime | None) -> float:
    """Return the age of a moment, or 0 if it is None or in the future."""
    return max(0, (timezone.now() - moment).total_seconds()) if moment else 0
