"""A party's members on real sockets. Like the page, they follow the party from room to room, and reconnect."""

import json
import threading
import time
from contextlib import suppress
from itertools import count, cycle

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from tests.support.services import wait_until

_numbers = count(1)


class Line:
    """A socket that comes back by itself, through each of the servers in turn. `last` has a message of each type."""

    def __init__(self, servers, path, identity, on_message):
        self.last, self.open, self._socket = {}, True, None
        self._identity, self._on_message = identity, on_message
        addresses = cycle([f"ws://127.0.0.1:{server.port}{path}" for server in servers])
        threading.Thread(target=self._stay_connected, args=[addresses], daemon=True).start()

    def _stay_connected(self, addresses):
        while self.open:
            with suppress(OSError, WebSocketException), connect(next(addresses), proxy=None) as self._socket:
                self.send("hello", version=1, patient=True, **self._identity)
                self._listen()
            time.sleep(0.3)

    def _listen(self):
        next_beat = 0
        while self.open:
            with suppress(TimeoutError):
                if len(text := self._socket.recv(0.5)) > 1:
                    message = json.loads(text)
                    if message.get("code") == "unavailable":
                        return
                    self.last[message["type"]] = message
                    self._on_message(self, message)
            if time.monotonic() > next_beat:
                next_beat = time.monotonic() + 2
                self._socket.send(".")

    def send(self, kind, **fields):
        with suppress(WebSocketException):
            self._socket.send(json.dumps({"type": kind, **fields}))


class Partygoer:
    """With no code, the screen of a new party. `on_frame(partygoer, frame)` plays."""

    def __init__(self, servers, code=None, name=None, on_frame=lambda *_: None):
        self.code, self.name, self.on_frame = code, name, on_frame
        self.number, self.room, self.room_code, self._inputs = None, None, "", count(1)
        self._servers, self._identity = servers, {"name": f"Goer {servers[0].port} {next(_numbers)}"}
        self.line = Line(servers, "/ws/party/", self._identity, self._hear_party)

    @property
    def status(self):
        return self.line.last.get("party")

    def until(self, condition, what="the party", seconds=60):
        return wait_until(lambda: self.status and condition(self.status), what, seconds)

    def play(self, data):
        self.room.send("input", n=next(self._inputs), data=data)

    def close(self):
        self.line.open = False
        self._go_to("")

    def _hear_party(self, line, message):
        if message["type"] == "welcome":
            self.player = message["player"]
            self._identity.pop("name", None)
            self._identity["token"] = message["token"]
            line.send("enter", code=self.code) if self.code else line.send("open")
        elif message["type"] == "door" and self.number is None:
            line.send("join", name=self.name)
        elif message["type"] == "party":
            self.code = message["code"]
            self.number = next((each["number"] for each in message["members"] if each["player"] == self.player), 0)
            contest = message["contest"]
            tables = contest["rounds"][contest["round"]] if contest else []
            self._go_to(next((table["room"] for table in tables if self.number in table["members"]), ""))

    def _go_to(self, code):
        if code == self.room_code:
            return
        if self.room:
            self.room.open = False
        self.room_code = code
        self.room = Line(self._servers, "/ws/play/", self._identity, self._hear_room) if code else None

    def _hear_room(self, line, message):
        if message["type"] == "welcome" or message.get("code") == "room_locked":
            time.sleep(0 if message["type"] == "welcome" else 0.3)
            line.send("join", code=self.room_code, role="player")
        elif message["type"] == "frame" and line is self.room:
            self.on_frame(self, message)
