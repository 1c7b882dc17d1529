"""A player on a real socket to a real server, for tests that run the commands."""

import json
import threading
import time
from contextlib import suppress
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.services import wait_until

_numbers = count(1)


class SocketPlayer:
    """Answers heartbeats by itself. All that arrives is kept in `log`."""

    def __init__(self, server, name=None, token=None, **connect_options):
        self.log, self.close_code, self._taken = [], None, 0
        self.socket = connect(server.socket_url, proxy=None, open_timeout=30, **connect_options).__enter__()
        threading.Thread(target=self._listen, daemon=True).start()
        identity = {"token": token} if token else {"name": name or f"Socket {server.port} {next(_numbers)}"}
        self.send("hello", version=1, **identity)
        welcome = self.expect("welcome")
        self.player, self.name, self.token = welcome["player"], welcome["name"], welcome["token"]

    def _listen(self):
        next_beat = 0
        try:
            while True:
                with suppress(TimeoutError):
                    if len(text := self.socket.recv(0.5)) > 1:
                        self.log.append(json.loads(text))
                if time.monotonic() > next_beat:
                    next_beat = time.monotonic() + 0.5
                    self.socket.send(".")
        except ConnectionClosed as closed:
            self.close_code = closed.rcvd.code if closed.rcvd else 1006

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def expect(self, kind, where=None, **fields):
        """The next such message after the last one that was expected."""

        def find():
            for index in range(self._taken, len(self.log)):
                message = self.log[index]
                if (fields | {"type": kind}).items() <= message.items() and (not where or where(message)):
                    self._taken = index + 1
                    return message
            return None

        return wait_until(find, f"{kind} {fields}")

    def catch_up(self):
        """From now on expect only what has yet to arrive."""
        self._taken = len(self.log)

    def received(self, kind):
        return [message for message in list(self.log) if message["type"] == kind]

    def create(self, game, **fields):
        self.send("create", game=game, **fields)
        self.code = self.expect("joined")["code"]
        return self

    def join(self, code, **fields):
        self.send("join", code=code, **fields)
        self.code = self.expect("joined")["code"]
        return self

    def close(self):
        self.socket.close()


def play_a_forfeit(first_server, second_server=None):
    """The shortest whole match. Returns its result."""
    host = SocketPlayer(first_server).create("snake")
    guest = SocketPlayer(second_server or first_server).join(host.code)
    guest.expect("frame")
    guest.send("leave")
    result = host.expect("room", phase="over")["result"]
    assert (result["ending"], result["winners"]) == ("forfeit", [0])
    host.close()
    guest.close()
    return result
