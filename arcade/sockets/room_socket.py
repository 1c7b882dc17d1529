"""A consumer that can be in a room or a party. Our own protocol and the adapters differ only in how they speak."""

from typing import Any

from msgspec import json

from arcade.messaging import messages
from arcade.relay.attachment import Attachment
from arcade.relay.listener import Outlet
from arcade.sockets.base import ArcadeSocket
from games import Refused
from games.room.status import Status
from lobby.rooms import Address

decode_status = json.Decoder(Status).decode


class RoomSocket(ArcadeSocket):
    """It is the relay's `Listener`, which says when each of these is called."""

    def __init__(self) -> None:
        super().__init__()
        self.attachment: Attachment | None = None
        self._group: str | None = None

    @property
    def frame_outlet(self) -> Outlet:
        return self

    def on_moved(self, left: str) -> None:
        pass

    def take_status(self, encoded: bytes, *, in_match: bool) -> None:
        self.on_status(encoded, in_match=in_match)

    def on_status(self, encoded: bytes, *, in_match: bool) -> None:
        raise NotImplementedError

    def on_frame(self, encoded: bytes) -> None:
        raise NotImplementedError

    def on_party(self, encoded: bytes) -> None:
        pass

    def on_told(self, encoded: bytes) -> None:
        pass

    def on_declined(self, refusal: Refused, input_number: int | None) -> None:
        self.refuse(refusal)

    def take_eviction(self, code: str, reason: Refused, *, was_in: bool) -> None:
        self.attachment = None
        if was_in:
            self.on_evicted(code, reason)
        else:
            self.refuse(reason)

    def on_evicted(self, code: str, reason: Refused) -> None:
        """This socket is no longer in the room or party."""
        self.refuse(reason)

    def on_stalled(self, stalled: bool) -> None:
        pass

    def seat_in(self, status: Status) -> int | None:
        seats = enumerate(status.seats)
        return next((index for index, seat in seats if seat and seat.player == self.player_id), None)

    @property
    def room_code(self) -> str:
        return self.attachment.code if self.attachment else ""

    async def enter(self, address: Address, attach: messages.Attach) -> None:
        await self.exit_room()
        self._group = messages.group_of(address.code)
        await self.channel_layer.group_add(self._group, self.channel_name)
        if not self.gone:
            self.attachment = self.relay.router.attach(self, address, attach)

    async def exit_room(self) -> None:
        self._detach()
        group, self._group = self._group, None
        if group:
            await self.channel_layer.group_discard(group, self.channel_name)

    def depart(self) -> None:
        self._detach()

    async def clean_up(self) -> None:
        await self.exit_room()

    def _detach(self) -> None:
        attachment, self.attachment = self.attachment, None
        if attachment:
            attachment.exit(by_our_fault=self.relay.is_stopping)

    async def room_moved(self, message: dict[str, Any]) -> None:
        self.relay.router.relocate(message["code"])

    async def room_said(self, message: dict[str, Any]) -> None:
        """Chat, which only our own protocol can show."""
