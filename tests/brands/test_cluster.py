"""Brand Race on Redis and PostgreSQL, with two web processes."""

import io
import json
import re

from PIL import Image
from websockets.sync.client import connect

from tests.support.site import fetch


def test_the_load_test_plays_brand_race_on_the_default_deck(cluster):
    arguments = ["--url", cluster.webs[0].url, "--game", "brandrace", "--matches", "3", "--seconds", "2", "--json"]
    finished = cluster.run("loadtest", *arguments)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    report = json.loads(finished.stdout)
    assert (report["matches_started"], report["errors"]) == (3, 0)
    assert report["inputs"] > 0
    assert report["input_p99_ms"] > 0


def test_every_web_process_serves_a_rounds_logo(cluster):
    with connect(cluster.webs[0].socket_url, proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "version": 1, "name": "Logo fetcher"}))
        socket.send(json.dumps({"type": "create", "game": "brandrace"}))
        address = None
        while address is None:
            try:
                text = socket.recv(timeout=0.5)
            except TimeoutError:
                socket.send(".")
                continue
            assert '"type":"error"' not in text
            if '"type":"joined"' in text:
                socket.send(json.dumps({"type": "add_bot"}))
            address = re.search(r"/logo/[-\w]+", text)
        socket.send(json.dumps({"type": "leave"}))
    first, second = (fetch(web.url + address[0], timeout=30).read() for web in cluster.webs)
    assert first == second
    Image.open(io.BytesIO(first)).load()
