"""One match, and all that was done in it. Played again from its seed, that is the same match under changed rules."""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw

from arcade.dev.messages import Bot, Deed, Input, Scene
from arcade.dev.outline import outline
from arcade.dev.traffic import Traffic
from games.actions import Command
from games.contract import AnyGame
from games.room import frames
from games.room.clock import receive_input
from games.room.state import save
from games.room.status import describe
from games.testing import Table

Journal = list[tuple[int, Deed]]

OWN_ACK = frames.Wishes(own_ack=True)


class Rehearsal:
    def __init__(self, game: AnyGame, seed: int, seats: int, options: dict[str, Any], supply: Any) -> None:
        self.table = Table.playing(game, seats, seed=seed, options=options, supply=supply)
        self.seats = seats
        self._shown_event = 0
        self._traffic = Traffic()
        self._gists: dict[int, object] = {}

    @property
    def tick(self) -> int:
        return self.table.match.tick

    def run_to(self, tick: int) -> None:
        if tick > self.tick and not self.table.result:
            self.table.tick(tick - self.tick)

    def repeat(self, journal: Iterable[tuple[int, Deed]], until: int) -> None:
        for tick, deed in journal:
            self.run_to(tick)
            self.do(deed)
        self.run_to(until)
        self.table.refusals()
        self._shown_event = self.table.match.last_event

    def do(self, deed: Deed) -> None:
        table, room = self.table, self.table.room
        if isinstance(deed, Input | Bot) and deed.seat >= self.seats:
            return
        if isinstance(deed, Input):
            receive_input(room, room.now, deed.seat, deed.n, deed.tick, bytes(deed.data))
        elif isinstance(deed, Bot):
            table.hand_over(deed.seat, deed.level)
        elif deed.name in room.game.commands and not table.result:
            table.ask(room.host or 0, Command(deed.name))

    @property
    def has_news(self) -> bool:
        room = self.table.room
        return self.table.match.changed or room.status_changed or bool(room.refusals)

    def scene(self, *, with_frames: bool, with_state: bool) -> Scene:
        """Frames go out when the rules ask for one, as on a real server, so a missing `match.show()` shows."""
        room, match = self.table.room, self.table.match
        status = describe(room)
        del status.seats[self.seats :]
        scene = Scene(match.tick, status, [seat.received for _, seat in room.occupied()])
        scene.refusals = [
            {"seat": each.seat, "code": each.reason.code, "message": str(each.reason), "input": each.number}
            for each in room.refusals
        ]
        if match.changed or with_frames:
            public = (frames.whole_frame if with_frames else frames.public_frame)(room, match, self._shown_event)
            changes = frames.take_feed_changes(match)
            public.feeds = public.feeds or changes
            for_seats = frames.FramesForSeats(room, match, public, self._shown_event)
            scene.frames = {"public": Raw(frames.encode(public))}
            sent = ["public"]
            for seat in match.seats:
                scene.frames[str(seat)] = Raw(frames.encode(for_seats.frame(seat, OWN_ACK)))
                self._gists[seat], new = for_seats.frame_if_new(seat, OWN_ACK, self._gists.get(seat))
                sent += [str(seat)] if new else []
            for viewer, encoded in scene.frames.items():
                # A whole frame for a page that has just loaded is no part of play.
                self._traffic.note(match.tick, viewer, len(encoded) if viewer in sent and not with_frames else 0)
            self._shown_event = match.last_event
            match.forget_old_events()
        if with_state:
            # A state that cannot be saved would stop a real room, so it stops this one too.
            save(room)
            scene.rates = self._traffic.rates(match.tick)
            scene.state = outline({"scores": match.scores, "turn": match.turn, "state": room.state})
        room.refusals.clear()
        match.changed = room.status_changed = False
        return scene
