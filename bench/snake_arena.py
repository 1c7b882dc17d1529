"""Snake arena with every seat taken: the bytes that a phone is sent, and what the match costs the server."""

import json
from typing import Any

import uvloop

from arcade.loadtest.run import LoadTest
from bench import meter
from games.snake.arena import SnakeArena

ARENA = SnakeArena()
SECONDS = 30


async def run() -> dict[str, Any]:
    with meter.arcade(on_redis=False) as ([server], gauge):
        report = await meter.measure(LoadTest([server.url], ARENA, 1, ARENA.max_seats), gauge, 1, SECONDS, settle=0.5)
    shown = ("sockets", "input_p50_ms", "input_p99_ms", "late_ticks", "errors", "cores")
    each = report["received_bytes"] / report["sockets"] / SECONDS
    return {name: report[name] for name in shown} | {"bytes_per_second_per_phone": round(each)}


if __name__ == "__main__":
    meter.prepare_load_generator()
    print(json.dumps(uvloop.run(run()), indent=2))
