"""Civil Haze: the delay from a touch to the screen, the bytes that a screen is sent, and rooms per core."""

import asyncio
import json
import random
import time
from collections import Counter
from pathlib import Path
from statistics import mean, quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from django.conf import settings
from msgspec.structs import replace
from playwright.async_api import Browser, Page, async_playwright

from arcade.loadtest.run import LoadTest
from games import TICKS_PER_SECOND, Dice
from games.haze.bot import SKILLS, steer
from games.haze.rules import Haze
from games.room import frames
from games.testing import Table
from tests.support.browser import PHONE, TV
from tests.support.haze import simulated_run
from tests.support.services import chromium_program
from tests.support.site import Process, Site

HAZE = Haze()
FULL_ROOM = HAZE.max_seats
SECONDS = 5
SEEDS = 40
TOUCH_GAP_SECONDS = (1 / 30, 2 / 30)
"""Chromium confirms a touch with a frame, so only a random gap lets touches land at every moment of a tick."""
TOUCH_SECONDS = 25

PHONE_PROBE = """
window.touches = [];
let touchedAt = null;
const move = "onpointerrawupdate" in window ? "pointerrawupdate" : "pointermove";
addEventListener(move, (event) => { touchedAt ??= performance.timeOrigin + event.timeStamp; }, true);
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  if (touchedAt && text.startsWith('{"type":"input"')) {
    touches.push({ number: JSON.parse(text).n, at: touchedAt, sent: performance.timeOrigin + performance.now() });
    touchedAt = null;
  }
  send.call(this, text);
};
"""
# The stage asked for its animation frame earlier, so it has drawn by the time that this callback runs.
SCREEN_PROBE = f"""
window.received = [];
window.paints = 0;
(function count() {{ paints++; requestAnimationFrame(count); }})();
window.WebSocket = class extends WebSocket {{
  constructor(url) {{
    super(url);
    this.addEventListener("message", ({{ data }}) => {{
      if (!data.startsWith('{{"type":"frame"')) return;
      const acknowledged = JSON.parse(data).acks[{FULL_ROOM - 1}] ?? 0;
      const now = () => performance.timeOrigin + performance.now();
      const arrived = now();
      requestAnimationFrame(() => received.push({{ acknowledged, arrived, drawn: now() }}));
    }});
  }}
}};
"""


def run() -> dict[str, Any]:
    if not settings.configured:
        settings.configure(CSRF_COOKIE_NAME="arcade_csrf")
    with TemporaryDirectory() as folder, Site(Path(folder)) as site:
        server = site.serve().wait_until_playable()
        return {
            "in_chromium": asyncio.run(_touch_to_drawn(site, server)),
            "one_full_room": asyncio.run(_load(server, rooms=1, players=FULL_ROOM)),
            "rooms_of_4": asyncio.run(_load(server, rooms=25, players=4)),
            "rooms_of_15": asyncio.run(_load(server, rooms=8, players=FULL_ROOM)),
            "whole_run_of_15": _whole_run(),
            "together_and_apart": _together_and_apart(),
        }


async def _load(server: Process, rooms: int, players: int) -> dict[str, Any]:
    """Headless controllers, early in a run. The delay is from an input's sending to its frame at the screen."""
    load = LoadTest([server.url], HAZE, rooms, players)
    await load.start()
    process = psutil.Process(server.popen.pid)
    process.cpu_percent()
    report = await load.measure(SECONDS)
    cores = process.cpu_percent() / 100
    await load.stop()
    figures = {name: report[name] for name in ("input_p50_ms", "input_p99_ms", "late_ticks", "errors")}
    return figures | ({"rooms": rooms, "rooms_per_core": round(rooms / cores)} if rooms > 1 else {})


async def _touch_to_drawn(site: Site, server: Process) -> dict[str, Any]:
    """One touch phone among 14 headless controllers, and a 1080p page that draws the screen's frames."""
    async with async_playwright() as playwright:
        path = chromium_program()
        browser = await playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        load = LoadTest([server.url], HAZE, 1, FULL_ROOM - 1)
        await load.start()
        [(code,)] = site.query("SELECT code FROM lobby_roomrecord")
        screen = await _open(browser, TV, SCREEN_PROBE, f"{server.url}/r/{code}?watch", "canvas")
        phone = await _open(browser, PHONE, PHONE_PROBE, f"{server.url}/r/{code}", ".joystick")
        await screen.evaluate("paints = 0")
        began = time.perf_counter()
        await _waggle(phone)
        paints_per_second = await screen.evaluate("paints") / (time.perf_counter() - began)
        await asyncio.sleep(0.5)
        touches, received = await phone.evaluate("touches"), await screen.evaluate("received")
        await browser.close()
        await load.stop()
    for touch in touches:
        touch |= next(frame for frame in received if frame["acknowledged"] >= touch["number"])
    figures: dict[str, Any] = {"touches": len(touches), "screen_frames_per_second": round(paints_per_second)}
    for moment in ("sent", "arrived", "drawn"):
        percentiles = quantiles([touch[moment] - touch["at"] for touch in touches], n=100, method="inclusive")
        figures[f"touch_to_{moment}_ms"] = {"p50": round(percentiles[49], 1), "p99": round(percentiles[98], 1)}
    return figures


async def _open(browser: Browser, device: dict[str, Any], probe: str, url: str, awaited: str) -> Page:
    page = await browser.new_page(**device)
    await page.add_init_script(probe)
    await page.goto(url)
    await page.wait_for_selector(awaited)
    return page


async def _waggle(phone: Page) -> None:
    session = await phone.context.new_cdp_session(phone)
    kind, x, until = "touchStart", 70, time.perf_counter() + TOUCH_SECONDS
    while time.perf_counter() < until:
        await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 550}]})
        kind, x = "touchMove", 160 - x
        await asyncio.sleep(random.uniform(*TOUCH_GAP_SECONDS))


def _whole_run() -> dict[str, Any]:
    """Simulated players who each steer five times a second, from the first cloud to the thickest fog."""
    table, dice = Table.playing(HAZE, FULL_ROOM), Dice(1)
    match = table.match
    sent: Counter[int] = Counter()
    busy = 0.0
    while not table.result:
        for seat in range(match.tick % HAZE.bot_ticks, FULL_ROOM, HAZE.bot_ticks):
            if stick := steer(table.state, match.tick, seat, SKILLS["normal"], dice):
                table.send(seat, stick)
        began = time.process_time()
        table.tick()
        if match.changed:
            match.changed = False
            frame = frames.encode(frames.public_frame(table.room, match, match.last_event))
            sent[match.tick // TICKS_PER_SECOND] += len(frame)
        busy += time.process_time() - began
    return {
        "seconds": len(sent),
        "screen_bytes_per_second": sent.total() // len(sent),
        "screen_bytes_in_busiest_second": max(sent.values()),
        "rules_and_frame_microseconds_per_tick": round(1e6 * busy / match.tick),
    }


def _together_and_apart() -> dict[str, Any]:
    """Teams of four, as averages over the same seeds."""
    figures = {}
    for level in ("easy", "normal"):
        for way, together in (("together", True), ("apart", False)):
            runs = [simulated_run(replace(SKILLS[level], team_player=together), seed) for seed in range(SEEDS)]
            lasted, score = (round(mean(each)) for each in zip(*runs, strict=True))
            figures[f"{level}_{way}"] = {"seconds": lasted, "score": score}
    return figures


if __name__ == "__main__":
    print(json.dumps(run(), indent=2))
