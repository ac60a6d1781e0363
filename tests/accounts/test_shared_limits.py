"""Two real web processes of one site, whose Redis is down."""

import contextlib
import re
import socket
import subprocess
from itertools import cycle

import httpx
import pytest

from tests.service import Service, eventually, free_port


@pytest.fixture
def post(tmp_path):
    """Sends a form to each web process in turn, from one browser."""
    with contextlib.ExitStack() as stack:
        # A port that is ours, and takes no connection.
        closed = stack.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        redis = f"redis://127.0.0.1:{closed.getsockname()[1]}/0"
        site = Service(tmp_path, is_migrated=True, SPYHOP_RATE_LIMIT="on", REDIS_URL=redis)
        stack.enter_context(site)
        browser = stack.enter_context(httpx.Client(timeout=60, trust_env=False))
        urls = []
        for port in (free_port(), free_port()):
            command = [*site.command, "run", "web", "--port", str(port)]
            process = stack.enter_context(subprocess.Popen(command, env=site.env))
            stack.callback(process.terminate)
            urls.append(f"http://127.0.0.1:{port}")

        def is_up(url):
            with contextlib.suppress(httpx.TransportError):
                return browser.get(f"{url}/accounts/login/").is_success

        eventually(lambda: all(map(is_up, urls)))
        turns = cycle(urls)

        def send(path, **form):
            # From a freshly loaded page, or the same form again would be a second press.
            page = browser.get(f"{urls[0]}/accounts/login/").text
            form["csrfmiddlewaretoken"] = re.search(r'middlewaretoken" value="(\w+)', page)[1]
            return browser.post(next(turns) + path, data=form)

        yield send


def test_the_limits_on_codes_and_passwords_hold_across_web_processes(post, tmp_path):
    def statuses(path, forms):
        return [post(path, **form).status_code for form in forms]

    def latest_code():
        return max((tmp_path / "outbox").iterdir()).read_text().split("is:")[1].split()[0]

    post("/games/free-willy/play/")
    keep = {"name": "Dot", "password": "tall ships at sea"}
    addresses = [keep | {"email": f"dot{number}@example.org"} for number in range(4)]
    assert statuses("/accounts/signup/", addresses) == [302, 302, 302, 429]
    assert post("/accounts/confirm-email/", code=latest_code()).status_code == 302
    post("/accounts/logout/")
    assert post("/accounts/login/", login="dot", password=keep["password"]).status_code == 302
    post("/accounts/logout/")

    asked = [{"email": "dot2@example.org"}, *[{"email": "ana@example.org"}] * 4]
    assert statuses("/accounts/login/code/", asked[1:]) == [302, 302, 302, 429]
    post("/accounts/login/code/", **asked[0])
    guesses = [{"code": code} for code in ("a", "b", "c", latest_code())]
    assert statuses("/accounts/login/code/confirm/", guesses) == [200] * 4

    guesses = [{"login": "dot", "password": f"guess {number}"} for number in range(6)]
    assert statuses("/accounts/login/", guesses) == [200] * 5 + [429]
