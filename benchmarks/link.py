"""A bare keep-alive connection: the clients share the cores, so they must cost little."""

import asyncio
import random
import time

import msgspec


class Link:
    def __init__(self, port):
        self.port = port

    async def connect(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def ask(self, route, token, body=None):
        """Send a request, and read its answer's head."""
        data = b"" if body is None else msgspec.json.encode(body)
        self.writer.write(
            f"{'GET' if body is None else 'POST'} /api/v1/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(data)}\r\n\r\n".encode()
            + data
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        if not head.startswith(b"http/1.1 20"):
            raise RuntimeError(head)
        return head

    async def send(self, route, token, body=None):
        head = await self.ask(route, token, body)
        length = int(head.split(b"content-length:")[1].split(b"\r\n")[0])
        return msgspec.json.decode(await self.reader.readexactly(length))

    async def move(self, match, token, latencies):
        """Play at random, and note how long the answer took."""
        you = match["you"]
        body = {"moves": [random.choice(you["legal_moves"])["move"]], "decision": you["decision"]}
        began = time.perf_counter()
        after = await self.send(f"matches/{match['id']}/moves/", token, body)
        latencies.append(time.perf_counter() - began)
        return after
