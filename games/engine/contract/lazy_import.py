"""Functions whose modules load at the first call, which keeps NumPy out of the service."""

import os
from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy_function(module: str, function: str) -> Callable[..., Any]:
    """Return a function that imports `module` when it is called, and calls its `function`."""

    def call(*arguments: object) -> Any:
        # NumPy reads this as it loads. Our matrices are small, so more threads would only spin.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return getattr(import_module(module), function)(*arguments)

    return call
