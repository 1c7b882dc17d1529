"""How Pong feels in Chromium at a 150 ms round trip with 30 ms of jitter, read from what is drawn."""

import json
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.support.browser import Person
from tests.support.delay import delayed
from tests.support.pong_watch import Record, play_a_bot, watch
from tests.support.services import chromium_program
from tests.support.site import Site

ROUND_TRIP_MS, JITTER_MS = 150, 30
PLAY_SECONDS = 35


def run() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site, sync_playwright() as playwright:
        server = site.serve().wait_until_playable()
        path = chromium_program()
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server", "--disable-gpu"])
        with delayed(server.url, ROUND_TRIP_MS, JITTER_MS) as link:
            player = watch(Person(browser.new_context(viewport={"width": 640, "height": 360}), link.url, []))
            play_a_bot(player, "Far away")
            player.page.evaluate("watch.playing = true")
            player.page.wait_for_timeout(PLAY_SECONDS * 1000)
            record = Record(player, ROUND_TRIP_MS)
    presses, hits = record.first_moves(), record.last_moment_hits()
    return {
        "round_trip_ms": ROUND_TRIP_MS,
        "jitter_ms": JITTER_MS,
        "pictures": len(record.pictures),
        "pictures_in_steady_play": len(list(record.steps())),
        "key_presses": len(presses),
        "presses_shown_in_the_next_picture": sum(moved > 1 for moved in presses),
        "largest_paddle_setback_px": round(max(record.setbacks()), 2),
        "largest_change_of_ball_speed_percent": round(100 * max(record.ball_speed_changes())),
        "last_moment_hits": len(hits),
        "last_moment_hits_lost": sum(hits),
    }


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
