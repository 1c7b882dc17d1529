"""A client of /ws/cannon/ that fails wherever the original's source throws, freezes or shows something wrong."""

import json
import math
import random
import time
from collections import Counter

from websockets.sync.client import connect

CANNONS = [{"x": -5, "y": -4}, {"x": 5, "y": -4}]


def distance_to_ray(side, angle, x, y):
    """To the nearest point of the ray, which is found by search and not by the rules' formula."""
    start, target = complex(CANNONS[side]["x"], CANNONS[side]["y"]), complex(x, y)
    direction = 1j ** (math.fmod(angle, 360) / 90)
    near, far = 0.0, 100.0
    for _ in range(80):
        first, second = near + (far - near) / 3, far - (far - near) / 3
        if abs(start + first * direction - target) < abs(start + second * direction - target):
            far = second
        else:
            near = first
    return abs(start + near * direction - target)


class StrictClient:
    """Knows no socket: it returns what to send, and is given what arrives."""

    def __init__(self):
        self.side = None
        self.phase = "waiting"
        self.targets, self.ever_seen = {}, set()
        self.scores = [0, 0]
        self.unanswered = Counter()
        self.story, self.errors = [], []
        self.winner = None

    def enter(self, action, room):
        self.side = ["create", "join"].index(action)
        return json.dumps({"action": action, "room": room})

    def shoot(self, angle, origin=None):
        if self.phase == "playing":
            self.unanswered[angle] += 1
        return json.dumps({"action": "shoot", "origin": origin or CANNONS[self.side], "angle": angle})

    def angle_to(self, target_id):
        target, cannon = self.targets[target_id], CANNONS[self.side]
        return math.degrees(math.atan2(target["y"] - cannon["y"], target["x"] - cannon["x"]))

    @property
    def shots(self):
        return [body for kind, body in self.story if kind == "player shoot"]

    def take(self, message):
        assert message.keys() == {"type", "msg"}
        kind, body = message["type"], json.loads(message["msg"])
        if kind == "error":
            assert body.keys() == {"type"}
            self.errors.append(body["type"])
            return
        assert self.phase == ("waiting" if kind == "game start" else "playing"), f"{kind} while {self.phase}"
        self.story.append((kind, body))
        handlers = {
            "game start": self._add,
            "new target": self._add,
            "player shoot": self._shot,
            "game over": self._end,
        }
        handlers[kind](**body)

    def _add(self, targets):
        self.phase = "playing"
        for target in targets:
            assert target.keys() == {"x", "y", "id"}
            assert type(target["id"]) is int
            assert target["id"] not in self.ever_seen, "a repeated id"
            self.ever_seen.add(target["id"])
            self.targets[target["id"]] = target

    def _shot(self, hit, player, origin, angle):
        assert origin == CANNONS[player]
        if player == self.side:
            assert self.unanswered[angle], "an answer to no shot"
            self.unanswered[angle] -= 1
        for target_id in hit:
            assert target_id in self.targets, "an unknown or already-hit id"
            target = self.targets.pop(target_id)
            assert distance_to_ray(player, angle, target["x"], target["y"]) < 0.8001, "a hit away from the laser"
        self.scores[player] += len(hit)

    def _end(self, winner):
        assert winner in (0, 1)
        self.phase, self.winner = "over", winner

    def assert_all_answered(self):
        assert not self.unanswered.total(), "an unanswered shot"


def play_for_real(server, action, room, *, pause=0.25):
    """Play one whole match over a real socket, always at the oldest target, so that rivals contend for it."""
    client, dice = StrictClient(), random.Random(f"{action} {room}")
    url = f"ws://127.0.0.1:{server.port}/ws/cannon/?any=query"
    with connect(url, origin="https://elsewhere.test", proxy=None, ping_interval=None, open_timeout=60) as socket:
        socket.send(client.enter(action, room))
        fired_at, deadline = 0, time.monotonic() + 200
        while client.phase != "over":
            now = time.monotonic()
            assert now < deadline, "The match does not end"
            assert not client.errors
            if client.unanswered.total():
                assert now - fired_at < 40, "an unanswered shot"
            elif client.targets and now - fired_at > pause:
                fired_at = now
                socket.send(client.shoot(client.angle_to(min(client.targets)) + dice.uniform(-9, 9)))
            try:
                client.take(json.loads(socket.recv(timeout=0.1)))
            except TimeoutError:
                continue
    return client
