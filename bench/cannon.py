"""How long the original client's cannon stays frozen: from a shot on /ws/cannon/ to its answer, save included."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

from tests.support.cannon import StrictClient
from tests.support.site import Site

MATCHES = 50
SECONDS = 10
SHOTS_PER_SECOND = 2


async def _play(port: int, action: str, room: str, waits: list[float]) -> None:
    client = StrictClient()
    async with connect(f"ws://127.0.0.1:{port}/ws/cannon/", proxy=None, ping_interval=None) as socket:
        while client.phase == "waiting":
            # A join that comes before its room's create gets an error, and is tried again.
            await socket.send(client.enter(action, room))
            client.take(json.loads(await socket.recv()))
            await asyncio.sleep(0.2)
        until = time.perf_counter() + SECONDS
        while time.perf_counter() < until:
            await asyncio.sleep(random.uniform(0, 2 / SHOTS_PER_SECOND))
            fired = time.perf_counter()
            await socket.send(client.shoot(random.uniform(10, 170)))
            while client.unanswered.total():
                client.take(json.loads(await socket.recv()))
                if client.phase == "over":
                    return
            waits.append(time.perf_counter() - fired)


async def _play_all(port: int) -> list[float]:
    waits: list[float] = []
    async with asyncio.timeout(SECONDS + 30), asyncio.TaskGroup() as players:
        for room in range(MATCHES):
            for action in ("create", "join"):
                players.create_task(_play(port, action, str(room), waits))
    return waits


def run() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        waits = asyncio.run(_play_all(site.serve().wait_until_playable().port))
    percentiles = statistics.quantiles(waits, n=100)
    return {
        "matches": MATCHES,
        "shots": len(waits),
        "answer_p50_ms": round(percentiles[49] * 1000, 1),
        "answer_p99_ms": round(percentiles[98] * 1000, 1),
    }


if __name__ == "__main__":
    print(json.dumps(run()))
