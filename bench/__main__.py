"""Our Pong beside Colyseus's, in alternating runs on this machine. docs/performance.md has the method."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import uvloop

from arcade.loadtest.run import INPUTS_PER_SECOND, LoadTest
from bench import colyseus, meter
from games import TICKS_PER_SECOND
from games.registry import find_game
from tests.support.services import free_port, wait_until
from tests.support.site import Site

ROUNDS = 3
ATTEMPTS = 3
PACE_KEPT = 0.97


async def run_ours(matches: int, seconds: float) -> dict[str, Any]:
    with meter.arcade(on_redis=True) as ([server], gauge):
        report = await meter.measure(LoadTest([server.url], find_game("pong"), matches, 2), gauge, matches, seconds)
    faults = ("errors", "late_ticks", "inputs_without_own_frame", "matches_finished")
    return report | {"faults": {name: report[name] for name in faults if report[name]}}


async def run_peer(matches: int, seconds: float, *, on_change: bool) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder)) as site:
        port = free_port()
        variables = {"PORT": str(port), "NODE_ENV": "production"} | ({"ON_CHANGE": "1"} if on_change else {})
        server = site.spawn("pong.mjs", command=[colyseus.NODE], cwd=colyseus.FOLDER, port=port, **variables)
        wait_until(lambda: colyseus.is_listening(port), "Colyseus")
        gauge = meter.Meter({"node": server.popen.pid})
        report = await meter.measure(colyseus.PeerLoad(server.url, matches), gauge, matches, seconds)
    due = report["inputs"] if on_change else 2 * matches * TICKS_PER_SECOND * seconds
    return report | {"faults": {"frames": report["frames"]} if report["frames"] < PACE_KEPT * due else {}}


async def compare(matches: int, seconds: float) -> dict[str, Any]:
    contenders = {
        "ours": lambda: run_ours(matches, seconds),
        "colyseus": lambda: run_peer(matches, seconds, on_change=False),
        "colyseus_same_frames": lambda: run_peer(matches, seconds, on_change=True),
    }
    runs: dict[str, list[dict[str, Any]]] = {name: [] for name in contenders}
    for _ in range(ROUNDS):
        for name, run in contenders.items():
            for _ in range(ATTEMPTS):
                report = await run()
                if report["inputs"] < PACE_KEPT * 2 * matches * INPUTS_PER_SECOND * seconds:
                    report["faults"]["inputs"] = report["inputs"]
                verdict = f"does not count: {report['faults']}" if report["faults"] else report["cores"]
                print(f"{name:21} {report['matches_per_core']:5} matches per core  {verdict}", file=sys.stderr)
                if not report["faults"]:
                    runs[name].append(report)
                    break
            else:
                sys.exit("This machine does not keep up. Stop other work, or try fewer --matches.")

    def middle(name: str, key: str) -> Any:
        return median(report[key] for report in runs[name])

    per_core = {name: middle(name, "matches_per_core") for name in runs}
    return {
        "ratio": round(per_core["ours"] / per_core["colyseus"], 2),
        "ratio_same_frames": round(per_core["ours"] / per_core["colyseus_same_frames"], 2),
        "input_p99_ms": middle("ours", "input_p99_ms"),
        "kb_per_match": middle("ours", "kb_per_match"),
        "matches": matches,
        "matches_per_core": per_core,
        "frames_per_socket_second": {name: round(middle(name, "frames") / (2 * matches * seconds), 1) for name in runs},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=10, help="measured in each run")
    parser.add_argument("--json", action="store_true", help="print one JSON object on the last line")
    options = parser.parse_args()
    colyseus.install()
    meter.prepare_load_generator()
    result = uvloop.run(compare(options.matches, options.seconds))
    print(json.dumps(result) if options.json else "\n".join(f"{key:25} {value}" for key, value in result.items()))


if __name__ == "__main__":
    main()
