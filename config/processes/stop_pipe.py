"""A pipe by which a child process learns that it should stop.

Nothing is written to it. It closes when the parent says so, or dies in any way. It is not the
child's standard input: on Windows, a thread that waits on that hangs the process when it loads a
library or starts another (CPython issue 78961).
"""

import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import Any, BinaryIO

_VARIABLE = "SPYHOP_STOP_PIPE"


def start(
    command: Sequence[str], env: Mapping[str, str]
) -> tuple[subprocess.Popen[bytes], BinaryIO]:
    """Start a child. Return it, and the end of its pipe to close when it should stop."""
    read_end, write_end = os.pipe()
    inherit: dict[str, Any]
    if sys.platform == "win32":
        import msvcrt

        handle = msvcrt.get_osfhandle(read_end)
        os.set_handle_inheritable(handle, True)
        inherit = {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]})}
    else:
        handle, inherit = read_end, {"pass_fds": [read_end]}
    try:
        child = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, env={**env, _VARIABLE: str(handle)}, **inherit
        )
    finally:
        os.close(read_end)
    return child, os.fdopen(write_end, "wb")


def wait_until_closed() -> None:
    """In a child: return once the parent has closed its end, or has died."""
    read_end = int(os.environ[_VARIABLE])
    if sys.platform == "win32":
        import msvcrt

        read_end = msvcrt.open_osfhandle(read_end, os.O_RDONLY)
    # Below Python's buffering, whose lock would be copied into a forked web process.
    os.read(read_end, 1)
