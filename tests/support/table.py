"""Drives a pure room, with no sockets, database or real time."""

import uuid

from msgspec import json

from games import seconds
from games.providers import Supply
from games.room import frames, phases, seating
from games.room.actions import perform
from games.room.clock import advance, receive_input
from games.room.seating import Visitor
from games.room.state import Seat, load, parse_options, save


def visitor(player, **changes):
    return Visitor(**{"player": player, "name": f"Player {player}", "tab": f"tab {player}"} | changes)


class Table:
    """Player 1 is the host. Players 1, 2, 3 … take seats 0, 1, 2 …; a shared screen is player 100."""

    def __init__(self, game, players=1, seed=0, options=None, bots=(), supply=None):
        host = visitor(100 if game.shared_screen else 1)
        self.supply = supply
        self.room = seating.new_room("TESTROOM34", game, parse_options(game, options or {}), uuid.UUID(int=seed), host)
        if game.shared_screen:
            seating.set_screen(self.room, present=True)
        for player in range(1, players + 1):
            self.join(player)
        for level in bots:
            seating.add_bot(self.room, level)

    @classmethod
    def playing(cls, game, players=2, **how):
        table = cls(game, players, **how)
        table.start()
        return table

    @classmethod
    def of_bots(cls, game, *levels, **how):
        """A match in play between bots alone."""
        table = cls.playing(game, len(levels), **how)
        for seat, level in zip(table.room.seats, levels, strict=True):
            seat.bot = level
        table.room.bots = list(range(len(levels)))
        # A room needs a person in it, or it would rematch by itself and then close.
        table.room.seats.append(Seat(99, "Onlooker"))
        return table

    def start(self):
        if self.room.phase == "waiting":
            phases.begin(self.room)
            phases.settle(self.room)
        if self.room.phase == "loading":
            phases.set_up(self.room, Supply(self.supply))
        self.tick(self.room.starts_at - self.room.now)
        assert self.room.phase == "playing"

    @property
    def state(self):
        return self.room.state

    @property
    def match(self):
        return self.room.match

    @property
    def phase(self):
        return self.room.phase

    @property
    def result(self):
        return self.room.result

    def join(self, player, **changes):
        seating.join(self.room, visitor(player, **changes))

    def drop(self, player):
        seating.drop(self.room, player)

    def ask(self, player, action):
        perform(self.room, player, action)

    def send(self, seat, given, tick=0):
        receive_input(self.room, seat, self.room.seats[seat].received + 1, tick, json.encode(given))

    def tick(self, ticks=1):
        advance(self.room, self.room.now + ticks)
        self.room.acknowledged.clear()

    def wait(self, duration):
        self.tick(seconds(duration))

    def play_out(self, most_seconds=1800):
        for _ in range(most_seconds):
            if self.result:
                return self.result
            self.wait(1)
        raise AssertionError("The match does not end")

    def reload(self):
        """Carry on from a saved copy, as another worker would."""
        self.room = load(save(self.room))

    def refusals(self):
        codes = [refusal.code for refusal in self.room.refusals]
        self.room.refusals.clear()
        return codes

    def frame(self, seat=None, after_event=0):
        """As a spectator or a seat would decode it."""
        frame = frames.public_frame(self.room, self.match, after_event)
        if seat is not None:
            frame = frames.seat_frame(self.room, self.match, frame, seat, after_event)
        return json.decode(frames.encode(frame))

    def events(self, seat=None):
        return [event["data"] for event in self.frame(seat).get("events", [])]
