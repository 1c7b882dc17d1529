"""LIST, the live view and /metrics, with 2,000 named sockets on one server."""

import asyncio
import json
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect

from tests.support.hosting import PASSWORD, Visitor, make_admin
from tests.support.site import Process, Site

SOCKETS = 2000
AT_ONCE = 20
REPEATS = 9


async def _guest(server: Process, number: int) -> ClientConnection:
    socket = await connect(server.socket_url, proxy=None, ping_interval=None, max_queue=None)
    await socket.send(json.dumps({"type": "hello", "version": 1, "name": f"Player {number}", "patient": True}))
    await socket.recv()
    return socket


def _median_ms(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return round(statistics.median(times) * 1000, 1)


def _measure(site: Site, server: Process) -> dict[str, float]:
    admin = Visitor(server)
    admin.sign_in("Boss", PASSWORD)

    def fetch(path: str, expected: str, body: object = None) -> None:
        assert expected in admin.get(path, body=body)[1]

    def whole_command() -> None:
        assert site.run("console", "--url", server.url, "LIST").stdout.count("Player ") == SOCKETS

    return {
        "sockets": SOCKETS,
        "list_ms": _median_ms(lambda: fetch("/console", f"{SOCKETS} connections", {"command": "LIST"})),
        "list_with_start_up_ms": _median_ms(whole_command, 3),
        "live_view_ms": _median_ms(lambda: fetch("/admin/arcade/process/tables/", f"{SOCKETS} connections")),
        "metrics_ms": _median_ms(lambda: fetch("/metrics", f" {SOCKETS}.0")),
    }


async def _with_sockets(site: Site, server: Process) -> dict[str, float]:
    sockets: list[ClientConnection] = []
    async with asyncio.timeout(55):
        for first in range(0, SOCKETS, AT_ONCE):
            sockets += await asyncio.gather(*(_guest(server, first + offset) for offset in range(AT_ONCE)))
        figures = await asyncio.to_thread(_measure, site, server)
        await asyncio.gather(*(socket.close() for socket in sockets))
    return figures


def run() -> dict[str, float]:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 4 * SOCKETS), most))
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        server = site.serve().wait_until_playable()
        make_admin(site, "Boss")
        return asyncio.run(_with_sockets(site, server))


if __name__ == "__main__":
    print(json.dumps(run()))
