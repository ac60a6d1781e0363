"""Real mail servers of the tests' own: one that takes our mail, and Dovecot."""

import asyncio
import contextlib
import imaplib
import os
import shutil
import smtplib
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from tests.games.mail.letters import Received
from tests.service import eventually, free_port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def send(port, message, sender=None, recipient=None):
    with smtplib.SMTP("127.0.0.1", port, "player.test", timeout=60) as server:
        server.send_message(message, sender, recipient)


class Relay:
    """The server of `EMAIL_URL`. While it `hangs`, it reads a mail and never acknowledges it."""

    def __init__(self):
        self.port, self.hangs, self.forward = free_port(), False, None
        self.taken, self.unacknowledged, self._running = [], [], None
        self.url = f"smtp://127.0.0.1:{self.port}"
        # The reply to give in place of 250, by command.
        self.refusals = {}
        # While this is set, each mail is taken at once, and acknowledged only when it returns.
        self.before_acknowledging = None

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        if self.hangs:
            self.unacknowledged.append(Received(envelope.content))
            await asyncio.Event().wait()
        if self.forward:
            self.forward(envelope.content)
        else:
            self.taken.append(Received(envelope.content))
        if (
            self.before_acknowledging
            and await asyncio.to_thread(self.before_acknowledging) == "drop"
        ):
            server.transport.abort()
        return "250 OK"

    def start(self, **tls):
        self._running = Controller(self, "127.0.0.1", self.port, ready_timeout=60, **tls)
        self._running.start()
        return self

    def close(self):
        if self._running:
            self._running.stop()
            self._running = None

    def next(self):
        eventually(lambda: self.taken)
        return self.taken.pop(0)


_DOVECOT = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
mail_location = maildir:{home}/mail
passdb {{
  driver = static
  args = password=p@ss/word
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


class Dovecot(contextlib.ExitStack):
    """One mailbox, for games@club.test."""

    def __init__(self):
        super().__init__()
        program = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
        if not program:
            pytest.skip("Dovecot is not installed: on Debian, it is dovecot-imapd.")
        import grp
        import pwd

        # It keeps no mail as root, and its sockets need a short path.
        owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        home, self.port = Path(self.enter_context(tempfile.TemporaryDirectory())), free_port()
        os.chown(home, owner.pw_uid, owner.pw_gid)
        names = {"user": owner.pw_name, "group": grp.getgrgid(owner.pw_gid).gr_name}
        (home / "conf").write_text(_DOVECOT.format(home=home, port=self.port, **names))
        server = subprocess.Popen([program, "-F", "-c", home / "conf"])
        self.callback(server.wait)
        self.callback(server.terminate)
        self.url = f"imap://games%40club.test:p%40ss%2Fword@127.0.0.1:{self.port}"
        eventually(lambda: server.poll() is not None or is_listening(self.port))

    @contextlib.contextmanager
    def _session(self):
        with imaplib.IMAP4("127.0.0.1", self.port) as box:
            box.login("games@club.test", "p@ss/word")
            box.select()
            yield box

    def put(self, raw, flags=None):
        with self._session() as box:
            assert box.append("INBOX", flags, None, raw)[0] == "OK"

    def unread(self):
        with self._session() as box:
            return len(box.search(None, "UNSEEN")[1][0].split())
