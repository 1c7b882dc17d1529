"""Headless players who reconnect as the page does, and note every promise that the server breaks."""

import asyncio
import json
import time
from contextlib import suppress
from itertools import count, cycle

from msgspec import json as typed_json
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games import TICKS_PER_SECOND, Dice

PATIENCE = 90
RUNNING = ("countdown", "playing", "over")

_numbers = count(1)


async def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        await asyncio.sleep(0.05)


class CheckingPlayer:
    def __init__(self, urls, game, request, *, is_host):
        self.game, self.request, self.is_host = game, request, is_host
        self.number = next(_numbers)
        self.code = self.token = self.player = self.role = self.status = self.frame = self.socket = None
        self.connections = 0
        self.rematches = True
        self.taken_back = []
        """Scores that fell, and events that were repeated."""
        self.most_ticks_back = 0
        self.results = {}
        self.exits = []
        self.matches = set()
        self.troubled_at = None
        """Since when play has been held up, if it is."""
        self.resumed_at = []
        self._last_event = self._last_input = 0
        self._dice = Dice(self.number)
        first = self.number % len(urls)
        self._urls = cycle(urls[first:] + urls[:first])
        self._tasks = [asyncio.create_task(self._stay_connected()), asyncio.create_task(self._play())]

    @property
    def seat(self):
        seats = enumerate(self.status["seats"] if self.status and self.role == "player" else ())
        return next((index for index, seat in seats if seat and seat["player"] == self.player), None)

    @property
    def phase(self):
        return self.status and self.status["phase"]

    async def send(self, kind, **fields):
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(typed_json.encode({"type": kind, **fields}), text=True)

    async def stop(self):
        for task in self._tasks:
            task.cancel()
        for ending in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending

    async def _stay_connected(self):
        for url in self._urls:
            with suppress(OSError, WebSocketException):
                async with connect(url, proxy=None, compression=None, ping_interval=None, close_timeout=1) as socket:
                    self.socket = socket
                    self.connections += 1
                    await self._hello()
                    async for text in socket:
                        if len(text) > 1:
                            await self._take(json.loads(text))
            self.socket = None
            self._trouble()
            await asyncio.sleep(0.2)

    async def _hello(self):
        identity = {"token": self.token} if self.token else {"name": f"CheckingPlayer {self.number}"}
        await self.send("hello", version=1, tab=str(self.number), **identity)

    async def _enter(self):
        if self.code:
            await self.send("join", code=self.code, role=self.role, resume=True, seen=self._last_event)
        else:
            await self.send(**self.request)

    async def _take(self, message):
        match message["type"]:
            case "welcome":
                self.token, self.player, self._inside = message["token"], message["player"], False
                await self._enter()
            case "joined":
                self.code, self.role, self._last_input = message["code"], message["role"], message["last_input"]
                self._inside = True
            case "room":
                await self._take_status(message)
            case "frame":
                self._take_frame(message)
            case "stalled" if message["stalled"]:
                self._trouble()
            case "stalled" if self.phase in RUNNING:
                self._resume()
            case "exited":
                self.exits.append(message)
            case "error" if message["code"] in ("unavailable", "no_worker") and not self._inside:
                await asyncio.sleep(0.3)
                await self._hello()
                await self._enter()
            case "error" if message["code"] in ("room_closed", "unknown_room", "seat_lost", "room_full"):
                self.exits.append(message)

    _inside = False

    async def _take_status(self, status):
        # A room whose players all come back at once goes from play to "get ready" with no pause shown.
        began_again = (self.phase, status["phase"]) == ("playing", "countdown") and status["match"] in self.matches
        self.status = status
        if began_again or status["phase"] == "paused":
            self._trouble()
        if status["phase"] in RUNNING:
            self._resume()
            self.matches.add(status["match"])
        if result := status["result"]:
            if self.results.setdefault(status["match"], result)["winners"] != result["winners"]:
                self.taken_back.append(("result", result))
            if self.rematches and (self.is_host or not self.game.shared_screen):
                await self.send("rematch")
        elif status["phase"] == "waiting" and self.is_host and len(status["seats"]) >= max(2, self.game.min_seats):
            await self.send("start")

    def _take_frame(self, frame):
        for event in frame.get("events", ()):
            if event["n"] <= self._last_event:
                self.taken_back.append(("event", event))
            self._last_event = event["n"]
        before, self.frame = self.frame, frame
        if before and before["match"] > frame["match"]:
            self.taken_back.append(("match", before["match"]))
        elif before and before["match"] == frame["match"]:
            self.most_ticks_back = max(self.most_ticks_back, before["tick"] - frame["tick"])
            if any(now < then for now, then in zip(frame.get("scores", ()), before.get("scores", ()), strict=False)):
                self.taken_back.append(("scores", self.game.name, before["scores"], frame["scores"]))

    def _trouble(self):
        self.troubled_at = self.troubled_at or time.monotonic()

    def _resume(self):
        if self.troubled_at:
            self.troubled_at = None
            self.resumed_at.append(time.monotonic())

    async def _play(self):
        await asyncio.sleep(self._dice.uniform(0, 0.2))
        while True:
            await asyncio.sleep(0.2)
            given = None
            if (
                self.phase == "playing"
                and self.frame
                and self.seat is not None
                and self._inside
                and not self.troubled_at
            ):
                given = self.game.load_test_input(self.frame.get("state"), self.frame.get("own"), self.seat, self._dice)
            if given is not None:
                self._last_input += 1
                await self.send("input", n=self._last_input, data=given)
            elif self.socket:
                with suppress(WebSocketException):
                    await self.socket.send(".")


class Crowd:
    """Rooms of players, who play match after match."""

    def __init__(self, servers):
        self.urls = [server.socket_url for server in servers]
        self.rooms = []

    @property
    def players(self):
        return [player for room in self.rooms for player in room]

    async def open_room(self, game):
        room = [CheckingPlayer(self.urls, game, {"kind": "create", "game": game.name}, is_host=True)]
        self.rooms.append(room)
        await eventually(lambda: room[0].code, f"a room of {game.name}")
        for _ in range(max(2, game.min_seats) - (not game.shared_screen)):
            room.append(CheckingPlayer(self.urls, game, {"kind": "join", "code": room[0].code}, is_host=False))
        return room

    async def until_all_play(self):
        """Until every room has been seen to move on from now."""

        def progress(host):
            return (host.frame["match"], host.frame["tick"]) if host.frame else (0, 0)

        waiting = {room[0]: progress(room[0]) for room in self.rooms}

        def all_moved():
            for host, before in list(waiting.items()):
                if host.exits or (progress(host) > before and host.frame["tick"] and not host.troubled_at):
                    del waiting[host]
            return not waiting

        await eventually(all_moved, "every room to play on")

    async def finish(self):
        """End every match by leaving it."""
        for player in self.players:
            player.rematches = False
        await asyncio.sleep(0.5)
        self.lost = [player.exits for player in self.players if player.exits]
        for player in self.players:
            await player.send("leave")
        await eventually(lambda: all(player.exits for player in self.players), "everybody to leave")
        await self.stop()

    async def stop(self):
        await asyncio.gather(*(player.stop() for player in self.players))

    def audit(self, site):
        """After `finish`: what the players saw, against what is recorded."""
        recorded = {}
        for code, match_id in site.query("SELECT room_code, id FROM lobby_matchrecord"):
            recorded.setdefault(code, []).append(str(match_id).replace("-", ""))
        wrong_results = cut_short = 0
        for host, *others in self.rooms:
            seen = {result["id"].replace("-", "") for each in (host, *others) for result in each.results.values()}
            stored = recorded.get(host.code, [])
            played = max(number for each in (host, *others) for number in each.matches)
            wrong_results += len(seen - set(stored)) + abs(len(stored) - played)
            # Only the last match of each room is left on purpose.
            cut_short += sum(result["ending"] != "finished" for n, result in host.results.items() if n < played)
        return {
            "matches": sum(map(len, recorded.values())),
            "matches_lost": len(self.lost) + cut_short,
            "results_missing_or_doubled": wrong_results,
            "points_taken_back": [each for player in self.players for each in player.taken_back],
            "most_seconds_back": round(max(each.most_ticks_back for each in self.players) / TICKS_PER_SECOND, 2),
        }
