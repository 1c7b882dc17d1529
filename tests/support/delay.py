"""A TCP proxy on loopback that makes a server seem far away.

with delayed(site.url, round_trip_ms=150, jitter_ms=30) as link:
    page.goto(link.url)
"""

import asyncio
import random
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Link:
    """Each round trip takes `round_trip_ms`, give or take up to `jitter_ms`. Both can be changed at any time."""

    def __init__(self, url, round_trip_ms, jitter_ms, seed):
        self.round_trip_ms, self.jitter_ms = round_trip_ms, jitter_ms
        self._target = urlsplit(url)
        self._random = random.Random(seed)
        self._listening = threading.Event()

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        self.url = self._target._replace(netloc=f"{self._target.hostname}:{self.port}").geturl()
        self._listening.set()
        await self._stop.wait()
        server.close()

    async def _connect(self, client_reader, client_writer):
        writers = [client_writer]
        try:
            with suppress(OSError, asyncio.CancelledError):
                server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self._target.port)
                writers.append(server_writer)
                await asyncio.gather(
                    self._carry(client_reader, server_writer), self._carry(server_reader, client_writer)
                )
        finally:
            for writer in writers:
                writer.close()

    async def _carry(self, reader, writer):
        # One queue, since TCP keeps order: a slow packet holds up those behind it.
        on_the_way = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(on_the_way, writer))
        with suppress(OSError):
            while data := await reader.read(65536):
                one_way = (self.round_trip_ms + self._random.uniform(-self.jitter_ms, self.jitter_ms)) / 2000
                on_the_way.put_nowait((self._loop.time() + one_way, data))
        on_the_way.put_nowait(None)
        await delivery

    async def _deliver(self, on_the_way, writer):
        with suppress(OSError):
            while packet := await on_the_way.get():
                due, data = packet
                await asyncio.sleep(due - self._loop.time())
                writer.write(data)
                await writer.drain()
        writer.close()


@contextmanager
def delayed(url, round_trip_ms=150, jitter_ms=30, seed=0):
    """Yields a `Link` whose `url` leads to the loopback port of `url`."""
    link = Link(url, round_trip_ms, jitter_ms, seed)
    thread = threading.Thread(target=lambda: asyncio.run(link._serve()), daemon=True)
    thread.start()
    assert link._listening.wait(30), "The delaying proxy did not start."
    try:
        yield link
    finally:
        link._loop.call_soon_threadsafe(link._stop.set)
        thread.join()
