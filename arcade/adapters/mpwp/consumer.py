"""/ws/mpwp/: Pong's queue and rooms, for scripts and bots."""

import uuid
from typing import Any

from channels.db import database_sync_to_async
from msgspec import Struct, json

from arcade.adapters.mpwp import wire
from arcade.adapters.mpwp.tick_timer import get_tick_timer
from arcade.adapters.mpwp.wire import Code, Envelope, Rejected
from arcade.matchmaking.queue_socket import QueueSocket
from arcade.sockets.intake import DATABASE_REQUEST_COST
from arcade.sockets.room_socket import decode_status
from games import Refused
from games.contract import AnyGame
from games.pong.court import View, positions, rounded
from games.registry import find_game
from games.room.status import Status
from games.roster.state import Visitor
from lobby.players import new_guest
from lobby.switches import check_switched_on

MOST_TICKS_AHEAD = 2
"""A frame that is up to this late does not make the ball step back."""


class PongFrame(Struct):
    tick: int
    scores: list[int]
    state: View


_decode_frame = json.Decoder(PongFrame).decode


class ClientMatch(Struct):
    """The match that a client is in."""

    game_id: str
    phase: str
    frame: PongFrame | None = None
    tick: int = 0
    """The tick that the next state message shows."""
    started: bool = False
    stalled: bool = False
    move: int = 0

    @property
    def in_motion(self) -> bool:
        return self.phase == "playing" and not self.stalled


class MpwpConsumer(QueueSocket):
    protocol = "mpwp"

    def __init__(self) -> None:
        super().__init__()
        self.client_id = str(uuid.uuid4())
        self.name = f"Script {self.client_id[:4]}"
        self._match: ClientMatch | None = None

    def check_offered(self) -> None:
        super().check_offered()
        check_switched_on(find_game("pong"))

    def say_goodbye(self, reason: Refused) -> None:
        self.deliver(wire.encode_status(Code.TURNED_AWAY, self.client_id, code=reason.code, message=reason.message))

    async def opened(self) -> None:
        self.deliver(wire.encode_status(Code.CONNECTED, self.client_id))

    def take_now(self, data: bytes) -> bool:
        envelope = wire.parse(data)
        if envelope is None:
            self.deliver(wire.encode_status(Code.HEARTBEAT, self.client_id))
        elif envelope.sender.lower() != self.client_id:
            raise Rejected(Code.WRONG_ADDRESS)
        elif envelope.receiver != wire.MATCHMAKER:
            self._command(envelope)
        elif envelope.kind in (wire.QUEUE, wire.UNQUEUE):
            self.intake.allowance -= DATABASE_REQUEST_COST
            return False
        else:
            raise Rejected(Code.MALFORMED)
        return True

    async def handle(self, data: bytes) -> None:
        envelope = wire.parse(data)
        assert envelope is not None
        if envelope.kind == wire.UNQUEUE:
            await self.stop_search()
        elif self._match is None:
            if self.player_id is None:
                self.player_id = (await database_sync_to_async(new_guest)()).pk
            await self.start_search(find_game("pong"))

    def _command(self, envelope: Envelope) -> None:
        match = self._match
        if match is None or {envelope.receiver.lower(), str(envelope.game_id).lower()} != {match.game_id}:
            raise Rejected(Code.WRONG_ADDRESS)
        if envelope.kind != wire.COMMAND:
            raise Rejected(Code.MALFORMED)
        # Many bots answer every state, and each input costs the room a frame.
        if (move := envelope.move()) != match.move:
            self._hold(match, move)

    def _hold(self, match: ClientMatch, move: int) -> None:
        assert self.attachment is not None
        self.attachment.send_input(0, 0, json.encode({"move": move}))
        match.move = move

    def visitor(self) -> Visitor:
        assert self.player_id is not None
        return Visitor(self.player_id, self.name, self.socket_id, can_return=False)

    def deliver(self, payload: bytes) -> None:
        # A client beats only when it hears nothing, so silence counts only if it is both ways.
        self.intake.silent_sweeps = 0
        super().deliver(payload)

    def refuse(self, refusal: Refused) -> None:
        status = refusal.status if isinstance(refusal, Rejected) else Code.MALFORMED
        self.deliver(wire.encode_status(status, self.client_id))

    def on_declined(self, refusal: Refused, input_number: int | None) -> None:
        """Commands are checked here, so the room turns down only one that crossed with the end of the match."""

    def on_unqueued(self, game: AnyGame, reason: Refused) -> None:
        if reason.code != "left":
            self.refuse(reason)

    def on_status(self, encoded: bytes, *, in_match: bool) -> None:
        status = decode_status(encoded)
        match = self._match or self._launch(status)
        if result := status.result:
            if match.frame:
                match.frame.scores = [participant.score for participant in result.participants]
            self._finish(match, next(iter(result.winners), None))
            return
        resuming = status.phase != match.phase and status.phase != "paused" and match.started
        match.phase = status.phase
        if status.phase == "playing" and not match.started:
            match.started = True
            get_tick_timer().add(self._send_state)
        if resuming and match.move:
            # A pause stops the paddles, but a command is held until the next.
            self._hold(match, match.move)

    def _launch(self, status: Status) -> ClientMatch:
        game_id = str(uuid.uuid5(uuid.NAMESPACE_URL, f"/r/{status.code}"))
        self._match = ClientMatch(game_id, status.phase)
        self._send(wire.MATCHMAKER, game_id, wire.LAUNCH, {"game_id": game_id, "seat": self.seat_in(status)})
        return self._match

    def on_frame(self, encoded: bytes) -> None:
        if match := self._match:
            frame = match.frame = _decode_frame(encoded)
            match.tick = min(max(match.tick, frame.tick), frame.tick + MOST_TICKS_AHEAD * match.in_motion)
        else:
            self.early_frame = encoded

    def on_stalled(self, stalled: bool) -> None:
        if self._match:
            self._match.stalled = stalled

    def on_evicted(self, code: str, reason: Refused) -> None:
        if self._match:
            self._finish(self._match, None)

    def depart(self) -> None:
        get_tick_timer().discard(self._send_state)
        super().depart()

    def _send_state(self) -> None:
        """The room sends a frame only when something changes course, so the ticks between are worked out here."""
        match = self._match
        if match is None or match.frame is None:
            return
        ball, paddles = positions(match.frame.state, match.tick - match.frame.tick)
        match.tick += match.in_motion
        state = {"ball": _rounded(ball), "paddles": _rounded(paddles), "score": match.frame.scores}
        self._send(match.game_id, match.game_id, wire.STATE, state)

    def _finish(self, match: ClientMatch, winner: int | None) -> None:
        if match.started:
            self._send_state()
        get_tick_timer().discard(self._send_state)
        self._match = None
        self._send(match.game_id, match.game_id, wire.OVER, {"winner": winner})
        self.leave_room()

    def _send(self, sender: str, game_id: str, kind: int, args: dict[str, Any]) -> None:
        self.deliver(wire.encode_data(self.client_id, sender, game_id, kind, args))


def _rounded(pair: tuple[float, float]) -> tuple[float, float]:
    return rounded(pair[0], 10), rounded(pair[1], 10)
