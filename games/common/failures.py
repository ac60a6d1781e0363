"""Running background work so that a failure is logged and stops nothing else."""

import contextlib
import errno
import logging
from collections.abc import Iterator

from django.db import InterfaceError, OperationalError
from kombu.exceptions import OperationalError as BrokerFault

log = logging.getLogger(__name__)


@contextlib.contextmanager
def isolated(step: str) -> Iterator[None]:
    """Run one step of periodic work. Its error is logged, and does not stop the next step."""
    try:
        with tolerating_outages(step):
            yield
    except Exception:
        log.exception("%s failed.", step)


def is_database_outage(error: Exception) -> bool:
    """Say whether an error means that no other work could be done just now either."""
    # SQLite reports a faulty statement with the same class as an outage.
    is_faulty = getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR"
    return isinstance(error, OperationalError | InterfaceError) and not is_faulty


@contextlib.contextmanager
def tolerating_outages(work: str) -> Iterator[None]:
    """Turn an outage of the database, the broker or the disk into one warning in the log."""
    from games.common.api.errors import outage

    try:
        yield
    except (OperationalError, InterfaceError) as error:
        if not is_database_outage(error):
            raise
        log.warning("%s must wait. %s", work, outage(error)["detail"])
    except (BrokerFault, ConnectionError) as error:
        log.warning("%s must wait: %s", work, cause_of(error))
    except OSError as error:
        # Any other is a fault to be found, such as a folder that cannot be written.
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        log.warning("%s must wait: %s", work, error.strerror)


def cause_of(error: BaseException) -> str:
    """Name an error without its message, which could hold an address or a password."""
    return getattr(error, "strerror", None) or type(error).__name__
