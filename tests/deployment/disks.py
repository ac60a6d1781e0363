"""A small disk that can really be filled: a tmpfs, which only our own processes can see."""

import contextlib
import errno
import os
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.deployment.servers import program


class SmallDisk(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        unshare, nsenter = (program(name, "util-linux") for name in ("unshare", "nsenter"))
        is_root = os.getuid() == 0
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        script = 'mount -t tmpfs -o size=96m small "$0" && echo mounted && read _'
        holder = self.enter_context(
            subprocess.Popen(
                [unshare, "-m" if is_root else "-rm", "sh", "-c", script, self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
            )
        )
        if not holder.stdout.readline():
            self.close()
            pytest.skip("This system does not let us mount a tmpfs of our own.")
        as_ourselves = [] if is_root else ["--user", "--preserve-credentials"]
        # A command that begins with this sees the disk.
        self.prefix = [nsenter, f"--target={holder.pid}", "--mount", *as_ourselves]
        self.from_outside = Path(f"/proc/{holder.pid}/root{self.folder}")

    def prefix_for(self, user=None):
        if user is None:
            pytest.skip("Only root can give PostgreSQL a small disk.")
        import pwd

        account = pwd.getpwnam(user)
        return [*self.prefix, f"--setuid={account.pw_uid}", f"--setgid={account.pw_gid}"]

    def fill(self):
        with (self.from_outside / "filler").open("ab", buffering=0) as filler:
            try:
                while True:
                    filler.write(bytes(2**20))
            except OSError as error:
                assert error.errno == errno.ENOSPC

    def make_room(self):
        (self.from_outside / "filler").unlink()
