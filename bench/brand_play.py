"""The brands API and the start of a match, with 500 and 5,000 brands in the deck: `python -m bench.brand_play`."""

import base64
import json
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any
from urllib.request import Request

from websockets.sync.client import ClientConnection, connect

from tests.support.site import Process, Site, fetch

SIZES = (500, 5000)
CALLS = 30
MATCHES = 15
LOGO_BYTES = 20_000
PASSWORD = "only for this benchmark"

# Nothing that is timed decodes a logo, so random bytes stand in for each.
FILL = f"""
import os
from brands.models import Brand, Deck, Logo
from lobby.models import Player

Player.objects.create_superuser("Bench", {PASSWORD!r})
for size in {SIZES}:
    deck = Deck.objects.create(slug=f"deck-{{size}}", title=f"Deck of {{size}}")
    logos = Logo.objects.bulk_create(Logo(content_type="image/png", data=os.urandom({LOGO_BYTES})) for _ in range(size))
    Brand.objects.bulk_create(
        Brand(deck=deck, name=f"Brand {{logo.pk}}", key=f"brand{{logo.pk}}", logo=logo) for logo in logos
    )
"""


def milliseconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return round((time.perf_counter() - started) * 1000, 1)


def call_api(server: Process, query: str) -> float:
    credentials = base64.b64encode(f"Bench:{PASSWORD}".encode()).decode()
    request = Request(f"{server.url}/api/GetRandomBrands?{query}", headers={"Authorization": f"Basic {credentials}"})

    def call() -> None:
        with fetch(request, timeout=30) as response:
            response.read()

    return milliseconds(call)


def ask(socket: ClientConnection, until: dict[str, str], **request: Any) -> None:
    socket.send(json.dumps(request))
    while True:
        text = socket.recv(timeout=30)
        message = json.loads(text) if len(text) > 1 else {}
        if message.get("type") == "error":
            raise RuntimeError(message["message"])
        if until.items() <= message.items():
            return


def start_match(server: Process, size: int, name: str) -> float:
    """From filling the second seat to the countdown, which takes in dealing the logos and saving the room."""
    with connect(server.socket_url, proxy=None) as socket:
        ask(socket, {"type": "welcome"}, type="hello", version=1, name=name)
        ask(socket, {"phase": "waiting"}, type="create", game="brandrace", options={"deck": f"deck-{size}"})
        taken = milliseconds(lambda: ask(socket, {"phase": "countdown"}, type="add_bot"))
        ask(socket, {"type": "exited"}, type="leave")
    return taken


def run() -> dict[str, Any]:
    with ExitStack() as stack:
        site = stack.enter_context(Site(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        server = site.serve().wait_until_playable()
        filled = site.run("shell", "--command", FILL)
        if filled.returncode:
            raise RuntimeError(filled.stderr)
        figures: dict[str, Any] = {"first_api_call_ms": call_api(server, f"deck=deck-{SIZES[0]}")}
        for size in SIZES:
            queries = {"api_5_base64_ms": "count=5", "api_5_links_ms": "image=link", "api_50_base64_ms": "count=50"}
            timings = {
                name: [call_api(server, f"deck=deck-{size}&{query}") for _ in range(CALLS)]
                for name, query in queries.items()
            }
            timings["start_match_ms"] = [start_match(server, size, f"Bench {size} {each}") for each in range(MATCHES)]
            figures[f"{size}_brands"] = {name: round(median(times), 1) for name, times in timings.items()}
        return figures


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
