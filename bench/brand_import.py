"""Importing logos, what an upload does to the server meanwhile, and the admin's pages on large decks."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from urllib.request import Request

from tests.support.pictures import picture, write_files, zipped
from tests.support.site import Process, Site, fetch

SIDE = 512
CSRF = "b" * 32

SIGN_IN = """
from django.test import Client
from lobby.models import Player
client = Client()
client.force_login(Player.objects.create_superuser("Bench", "correct horse"))
print(client.session.session_key)
"""
FILL = """
from brands.models import Brand, Deck, Logo
data = bytes(Logo.objects.first().data)
Deck.objects.all().delete()
deck = Deck.objects.create(slug="large", title="Large")
logos = Logo.objects.bulk_create(Logo.of(data, "image/png") for _ in range({count}))
Brand.objects.bulk_create(
    Brand(deck=deck, name=f"Brand {{n}}", key=f"brand{{n}}", aliases=[f"Alias {{n}}"], logo=logo)
    for n, logo in enumerate(logos)
)
print(deck.pk)
"""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def command(site: Site, *arguments: str) -> str:
    result = site.run(*arguments)
    result.check_returncode()
    return str(result.stdout).splitlines()[-1]


def time_import(site: Site, logos: dict[str, bytes]) -> dict[str, float]:
    name = f"deck{len(logos)}"
    folder = write_files(site.folder / name, logos)
    load = partial(command, site, "importbrands", str(folder), "--deck", name)
    return {"first_run_s": round(seconds(load), 2), "second_run_s": round(seconds(load), 2)}


def read(request: Request) -> bytes:
    with fetch(request, timeout=120) as response:
        assert "/login/" not in response.url
        return bytes(response.read())


def time_upload(server: Process, headers: dict[str, str], logos: dict[str, bytes]) -> dict[str, float]:
    """A small static file is served by the event loop alone, so its delay is what a match would feel."""
    fields = b'--part\r\nContent-Disposition: form-data; name="title"\r\n\r\nUploaded\r\n'
    fields += b'--part\r\nContent-Disposition: form-data; name="logos"; filename="logos.zip"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=part", "X-CSRFToken": CSRF}
    body = fields + zipped(logos) + b"\r\n--part--\r\n"
    home = read(Request(server.url)).decode()
    small_file = Request(f"{server.url}/static/{home.split('/static/')[1].split('/')[0]}/img/logo.svg")
    delays = []
    with ThreadPoolExecutor(1) as thread:
        upload = thread.submit(read, Request(f"{server.url}/admin/brands/deck/upload/", body, headers | form))
        while not upload.done():
            delays.append(seconds(partial(read, small_file)))
            time.sleep(0.01)
    assert f"{len(logos)} added" in upload.result().decode()
    return {"median_delay_ms": round(median(delays) * 1000, 1), "worst_delay_ms": round(max(delays) * 1000, 1)}


def time_admin(site: Site, server: Process, headers: dict[str, str], count: int) -> dict[str, int]:
    deck = command(site, "shell", "-c", FILL.format(count=count))
    pages = {"list_ms": "brand/", "search_ms": "brand/?q=alias+4", "grid_ms": f"deck/{deck}/logos/"}
    loads = {
        name: partial(read, Request(f"{server.url}/admin/brands/{path}", None, headers)) for name, path in pages.items()
    }
    return {name: round(median(seconds(load) for _ in range(5)) * 1000) for name, load in loads.items()}


def run() -> dict[str, Any]:
    logos = {f"Brand_{number}.png": picture(str(number), SIDE) for number in range(1000)}
    hundred = dict(list(logos.items())[:100])
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        server = site.serve().wait_until_playable()
        headers = {"Cookie": f"arcade_session={command(site, 'shell', '-c', SIGN_IN)}; arcade_csrf={CSRF}"}
        return {
            "logo": f"{SIDE} x {SIDE} PNG with transparency",
            "import": {len(batch): time_import(site, batch) for batch in (hundred, logos)},
            "server_while_100_are_uploaded": time_upload(server, headers, hundred),
            "admin": {count: time_admin(site, server, headers, count) for count in (500, 5000)},
        }


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
