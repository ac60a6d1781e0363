"""The caches that other apps make from the streams, for `spyhop rebuild`."""

from collections.abc import Callable, Iterable

from games.common.hooks import Hook

# Registered in an app's `caches.py`. Each is called with `check_only`, once the matches have been
# rebuilt, and yields the name of each thing that differed from the streams.
rebuilders: Hook[Callable[[bool], Iterable[str]]] = Hook("caches")
