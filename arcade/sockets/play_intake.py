"""What /ws/play/ deals with at once: inputs and pings."""

from typing import Protocol

from msgspec import DecodeError

from arcade.relay.attachment import Attachment
from arcade.sockets import wire
from arcade.sockets.direct import ShortCut
from arcade.sockets.intake import DATABASE_REQUEST_COST, Consumer, Intake
from games import Refused
from games.actions import Configure, Dress, Plan, Play

_REACH_THE_DATABASE = (
    wire.Hello
    | wire.Create
    | wire.OpenParty
    | wire.Join
    | wire.Ask
    | wire.Queue
    | wire.View
    | Dress
    | Configure
    | Play
    | Plan
)


class Player(Consumer, Protocol):
    def deliver(self, payload: bytes) -> None: ...

    def seated_attachment(self) -> Attachment:
        """Raises `Refused` if it has no seat."""


class PlayIntake(Intake):
    __slots__ = ("_attachment", "short_cut")

    consumer: Player

    def __init__(self, consumer: Player) -> None:
        super().__init__(consumer)
        self.short_cut: ShortCut | None = None
        self._attachment: Attachment | None = None
        """That of the last input."""

    def take_now(self, data: bytes) -> bool:
        if len(data) == 1:
            if data == wire.PING:
                self.consumer.deliver(wire.PONG)
            return True
        try:
            message = wire.decode(data)
        except (DecodeError, RecursionError, UnicodeDecodeError) as error:
            raise Refused("That message was not understood: %(error)s.", "bad_message", error=str(error)) from None
        if type(message) is not wire.Input:
            if isinstance(message, _REACH_THE_DATABASE):
                self.allowance -= DATABASE_REQUEST_COST
            return False
        attachment = self._attachment
        if attachment is None or not attachment.is_seated:
            attachment = self._attachment = self.consumer.seated_attachment()
        if message.ping:
            self._answer_ping_soon(attachment)
        attachment.send_input(message.n, message.tick, bytes(message.data), message.predicted)
        return True

    def _answer_ping_soon(self, attachment: Attachment) -> None:
        """With the next message, which is a heartbeat at the latest."""
        if self.short_cut is None:
            self.consumer.deliver(wire.encode(wire.Pong(0)))
        else:
            self.short_cut.pinged_at = attachment.link.rests.unread_since()
