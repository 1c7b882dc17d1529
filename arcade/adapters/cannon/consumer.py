"""/ws/cannon/: the protocol of the original's Unity client, on our own rooms and rules."""

from channels.db import database_sync_to_async
from msgspec import json

from arcade.adapters.cannon import rooms, wire
from arcade.adapters.cannon.translator import Translator
from arcade.messaging import messages
from arcade.sockets.base import FLOOD, Close, sweeps
from arcade.sockets.intake import DATABASE_REQUEST_COST, MESSAGES_PER_SWEEP
from arcade.sockets.room_socket import RoomSocket, decode_status
from games import Refused
from games.cannon.rules import AIMED_SHOTS_PER_SECOND, Cannon, Shot
from games.registry import find_game
from games.roster.state import Visitor
from lobby.discovery import network_of
from lobby.players import new_guest
from lobby.rooms import Address
from lobby.switches import check_switched_on

WAITING_MINUTES = 30
LARGEST_ANGLE = 100_000
"""The client's floats have 32 bits, so a larger angle is passed on without its whole turns."""


class CannonConsumer(RoomSocket):
    protocol = "cannon"

    def __init__(self) -> None:
        super().__init__()
        self.name = f"Gunner {self.socket_id[:4]}"
        self.silence_limit = None
        self._side = 0
        self._translator: Translator | None = None
        self._shot_allowance = FLOOD
        self._idle_sweeps = 0

    def check_offered(self) -> None:
        super().check_offered()
        check_switched_on(find_game(Cannon.name))

    def take_now(self, data: bytes) -> bool:
        message = wire.decode(data)
        if not isinstance(message, wire.Shoot):
            self.intake.allowance -= DATABASE_REQUEST_COST
            return False
        # A message past the common limit is dropped, which would freeze the cannon. A shot is answered or is the last.
        self.intake.allowance += 1
        self._shot_allowance -= 1
        if self._shot_allowance < 0:
            self.dismiss(Refused("You fired far too fast, and have been disconnected.", "too_fast"), Close.FLOODING)
        else:
            self._shoot(message.angle if abs(message.angle) <= LARGEST_ANGLE else message.angle % 360)
        return True

    def _shoot(self, angle: float) -> None:
        translator, attachment = self._translator, self.attachment
        if not (translator and attachment and translator.in_play):
            return
        if attachment.link.stalled or len(translator.unanswered) >= AIMED_SHOTS_PER_SECOND:
            translator.miss(angle)
            return
        number = attachment.last_input + 1
        attachment.send_input(
            number, 0, json.encode(Shot(angle=translator.turned(angle), seen=translator.newest, label=number))
        )
        translator.unanswered[number] = angle

    async def handle(self, data: bytes) -> None:
        message = wire.decode(data)
        assert not isinstance(message, wire.Shoot)
        if self.attachment:
            raise Refused("You are in a room already.", "in_room")
        if self._translator:
            raise Refused("Your match is over. Connect again for another.", "match_over")
        address = await database_sync_to_async(self._room_for)(message)
        self._side, self._idle_sweeps = int(isinstance(message, wire.Join)), 0
        await self.enter(address, messages.Attach(self._visitor(), seated=True, seen=0))

    def _room_for(self, message: wire.Create | wire.Join) -> Address:
        if isinstance(message, wire.Join):
            address = rooms.find(message.room)
            self._become_a_player()
            return address
        self._become_a_player()
        return rooms.create(message.room, self._visitor(), network_of(dict(self.scope)))

    def _become_a_player(self) -> None:
        if self.player_id is None:
            self.player_id = new_guest().pk

    def _visitor(self) -> Visitor:
        assert self.player_id is not None
        return Visitor(self.player_id, self.name, self.socket_id, can_return=False)

    def refuse(self, refusal: Refused) -> None:
        # The room's own sentence offers a place as a spectator, which this client cannot take.
        sentence = "That room is full. Create one of your own." if refusal.code == "room_full" else refusal.message
        self.deliver(wire.encode("error", type=sentence))

    def on_status(self, encoded: bytes, *, in_match: bool) -> None:
        status = decode_status(encoded)
        if self._translator is None and (seat := self.seat_in(status)) is not None:
            self._translator = Translator(self.deliver, status, seat, self._side)
        if self._translator:
            self._translator.take_status(status)
            self._leave_if_over(self._translator)

    def on_frame(self, encoded: bytes) -> None:
        if self._translator:
            self._translator.take_frame(encoded)
            self._leave_if_over(self._translator)

    def on_declined(self, refusal: Refused, input_number: int | None) -> None:
        if input_number is None:
            self.refuse(refusal)
        # After a gap an earlier shot's hit may still be on its way. The frame that brings it settles this one too.
        elif self._translator and self.attachment and self.attachment.attached:
            self._translator.miss_up_to(input_number)

    def on_evicted(self, code: str, reason: Refused) -> None:
        self.refuse(reason)
        if self._translator and self._translator.started:
            self._translator.end()
        else:
            self._translator = None

    def _leave_if_over(self, translator: Translator) -> None:
        """There is no rematch, and a seat that stayed taken would keep a browser's room from its next guest."""
        if translator.ended:
            self.depart()

    def sweep(self) -> None:
        super().sweep()
        self._shot_allowance = min(FLOOD, self._shot_allowance + MESSAGES_PER_SWEEP)
        self._idle_sweeps = 0 if self._translator and self._translator.in_play else self._idle_sweeps + 1
        if self._idle_sweeps > sweeps(WAITING_MINUTES * 60):
            if not (self._translator and self._translator.ended):
                self.refuse(
                    Refused(
                        "No match began in %(minutes)s minutes. Go back and try again.",
                        "expired",
                        minutes=WAITING_MINUTES,
                    )
                )
            self.hang_up(Close.SILENT)
