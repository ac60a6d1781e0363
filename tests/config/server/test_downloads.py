"""The gateway makes a long answer no faster than it is read, and stops with its reader."""

import asyncio

import pytest

from accounts.credentials import issue_token
from config.server import downloads
from config.server.gateway import Gateway
from games.common.request_meta import CLIENT, IN_CHUNKS, TOKEN
from tests.factories import PlayerFactory

# The thread that watches for changes would keep a connection to PostgreSQL open.
pytestmark = [pytest.mark.any_database, pytest.mark.usefixtures("real_commits")]
CHUNKS = 3


class Site:
    """A gateway whose one view answers in chunks, and counts those that it makes."""

    def __init__(self, token=None):
        self.made, self.token, self.gateway = 0, token, Gateway(self.view)

    def view(self, environ, start_response):
        environ |= {IN_CHUNKS: True, CLIENT: "reader", TOKEN: self.token}
        start_response("200 OK", [])
        return map(self.make, range(CHUNKS))

    def make(self, number):
        self.made += 1
        return b"%d" % number


class Reader:
    """A client that takes a message only when it is told to."""

    def __init__(self, site, method="GET"):
        self.said, self.heard = asyncio.Queue(), asyncio.Queue()
        self.said.put_nowait({"type": "http.request"})
        scope = {"type": "http", "method": method, "path": "/api/v1/records/", "headers": []}
        scope |= {"query_string": b"", "http_version": "1.1"}
        self.served = asyncio.create_task(site.gateway(scope, self.said.get, self.hear))

    async def hear(self, message):
        self.heard.put_nowait(message)
        await self.heard.join()

    async def take(self):
        message = await self.heard.get()
        self.heard.task_done()
        return message


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 30))


def test_stalled_readers_hold_up_nobody_and_one_that_hangs_up_frees_its_place():
    async def scenario():
        site, stalled = Site(), []
        for _ in range(downloads.MAX_DOWNLOADS_EACH):
            stalled.append(reader := Reader(site))
            await reader.take()
            await reader.heard.get()
        assert (await Reader(site).take())["status"] == 429
        stalled[0].said.put_nowait({"type": "http.disconnect"})
        await stalled[0].served

        reader = Reader(site)
        messages = [await reader.take() for _ in range(CHUNKS + 2)]

        assert [one["body"] for one in messages[1:]] == [b"0", b"1", b"2", b""]
        assert not messages[-1].get("more_body")
        assert site.made == len(stalled) + CHUNKS

    run(scenario)


def test_a_reader_that_takes_nothing_is_dropped_and_head_makes_nothing(monkeypatch):
    monkeypatch.setattr(downloads, "STALLED_AFTER_SECONDS", 0)

    async def scenario():
        site = Site()
        head = Reader(site, "HEAD")
        assert ((await head.take())["status"], (await head.take())["body"]) == (200, b"")
        reader = Reader(site)
        await reader.take()
        await reader.served
        assert site.made == 1

    run(scenario)


def test_a_download_whose_token_is_revoked_never_gets_its_end(monkeypatch):
    monkeypatch.setattr(f"{__name__}.CHUNKS", 10**9)
    token = issue_token(PlayerFactory())[0]
    site = Site(token.pk)
    token.delete()

    async def scenario():
        reader = Reader(site)
        await reader.take()
        taking = asyncio.create_task(take_all(reader))
        await reader.served
        assert not taking.done()

    async def take_all(reader):
        while (await reader.take()).get("more_body"):
            await asyncio.sleep(0.01)

    run(scenario)
