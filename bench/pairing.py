"""How long quick match takes to seat a crowd that queues at once, and two people who are alone in the queue."""

import asyncio
import json
import resource
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from tests.support.services import Postgres, Redis
from tests.support.site import Site

CROWD = 1000
LONE_PAIRS = 10
GAME = "pong"
PATIENCE_SECONDS = 90
CONNECTING_AT_ONCE = 20
HEARTBEAT_SECONDS = 0.8


class Guest:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.codes: list[str] = []
        self.queued = asyncio.Event()
        self.seated = asyncio.Event()
        self.seated_at = 0.0

    async def send(self, kind: str, **fields: Any) -> None:
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def listen(self) -> None:
        async for text in self.socket:
            message = json.loads(text) if len(text) > 1 else {"type": "heartbeat"}
            match message["type"]:
                case "queued":
                    self.queued.set()
                case "joined":
                    self.codes.append(message["code"])
                    self.seated_at = time.perf_counter()
                    self.seated.set()
                case "error" | "unqueued":
                    raise RuntimeError(message["message"])

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self.socket.send(".")


@asynccontextmanager
async def guests(urls: list[str], count: int, prefix: str) -> AsyncIterator[list[Guest]]:
    """Named and connected, each to the next of these servers in turn."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    door = asyncio.Semaphore(CONNECTING_AT_ONCE)
    crowd: list[Guest] = []
    chores: list[asyncio.Task[None]] = []

    async def arrive(number: int) -> Guest:
        async with door:
            guest = Guest(await connect(urls[number % len(urls)], proxy=None, compression=None, ping_interval=None))
            crowd.append(guest)
            await guest.send("hello", version=1, name=f"{prefix} {number}")
            while len(await guest.socket.recv()) == 1:
                pass
        chores.extend(group.create_task(chore) for chore in (guest.listen(), guest.beat()))
        return guest

    try:
        async with asyncio.timeout(2 * PATIENCE_SECONDS), asyncio.TaskGroup() as group:
            yield await asyncio.gather(*map(arrive, range(count)))
            for chore in chores:
                chore.cancel()
    finally:
        for guest in crowd:
            guest.socket.transport.abort()


async def rush(urls: list[str], count: int) -> dict[str, Any]:
    """Times run from the first `queue` message to a player's `joined`, which comes when both are in the room."""
    async with guests(urls, count, "Crowd") as crowd:
        started = time.perf_counter()
        for guest in crowd:
            await guest.send("queue", game=GAME)
        async with asyncio.timeout(PATIENCE_SECONDS):
            for guest in crowd:
                await guest.seated.wait()
    waits = [guest.seated_at - started for guest in crowd]
    room_sizes = Counter(code for guest in crowd for code in guest.codes)
    return {
        "players": count,
        "matches": len(room_sizes),
        "matches_of_two": sum(size == 2 for size in room_sizes.values()),
        "median_seconds": round(statistics.median(waits), 2),
        "all_paired_seconds": round(max(waits), 2),
    }


async def lone_pairs(urls: list[str]) -> dict[str, float]:
    """Times run from the second player's `queue` message until both have `joined`."""
    waits = []
    async with guests(urls, 2 * LONE_PAIRS, "Alone") as crowd:
        for first, second in zip(crowd[::2], crowd[1::2], strict=True):
            await first.send("queue", game=GAME)
            await first.queued.wait()
            started = time.perf_counter()
            await second.send("queue", game=GAME)
            await first.seated.wait()
            await second.seated.wait()
            waits.append(time.perf_counter() - started)
    return {"median_seconds": round(statistics.median(waits), 3), "slowest_seconds": round(max(waits), 3)}


def start_cluster(site: Site) -> list[str]:
    """Two web processes and a worker. Returns the addresses of the sockets."""
    webs = [site.serve("--no-worker"), site.serve("--no-worker")]
    site.worker()
    return [web.wait_until_playable().socket_url for web in webs]


def measure(urls: list[str]) -> dict[str, Any]:
    return {"two_alone": asyncio.run(lone_pairs(urls)), "crowd": asyncio.run(rush(urls, CROWD))}


def run() -> dict[str, Any]:
    with ExitStack() as stack:
        redis = Redis()
        stack.callback(redis.stop)
        postgres = Postgres()
        stack.callback(postgres.remove)
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        with Site(folders[0], REDIS_URL=redis.url, DATABASE_URL=postgres.new_database()) as site:
            cluster = measure(start_cluster(site))
        with Site(folders[1]) as site:
            embedded = measure([site.serve().wait_until_playable().socket_url])
    return {"two_web_processes_on_postgresql": cluster, "one_process_on_sqlite": embedded}


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
