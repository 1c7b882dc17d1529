"""What all our consumers share: limits on size and rate, noticing silence, and sending without waiting."""

import asyncio
import logging
import secrets
from collections import deque
from contextlib import suppress
from datetime import datetime
from enum import IntEnum
from typing import Any

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.db import Error as DatabaseError

from arcade.access import passphrase
from arcade.messaging.messages import BEAT_SECONDS
from arcade.operations import metrics
from arcade.relay.relay import get_relay
from arcade.sockets.direct import EXTENSION, ShortCut
from arcade.sockets.intake import MESSAGES_PER_SECOND, Intake
from arcade.sockets.wire import MESSAGE_LIMIT
from games import Refused
from lobby import limits

logger = logging.getLogger(__name__)

FLOOD = 600
"""Messages past the limit at which the socket is closed."""
OUTBOX_LIMIT = 512


class Close(IntEnum):
    PASSPHRASE_NEEDED = 4401
    SIGNED_OUT = 4402
    DISMISSED = 4403
    NOT_FOUND = 4404
    SILENT = 4408
    OUTDATED = 4426
    FLOODING = 4429
    NOT_READING = 4430
    OFFLINE = 4503


_CLOSE_BY_REFUSAL = {
    "passphrase_needed": Close.PASSPHRASE_NEEDED,
    "too_many": Close.FLOODING,
    "switched_off": Close.NOT_FOUND,
}
CLOSE_FOR_LOST_IDENTITY = {"dismissed": Close.DISMISSED, "signed_out": Close.SIGNED_OUT}


def sweeps(duration: float) -> int:
    """Seconds as a count of the relay's sweeps. A web process that is held up makes none, so it blames no client."""
    return round(duration / BEAT_SECONDS)


class ArcadeSocket(AsyncWebsocketConsumer):
    """Subclasses write `handle` and `refuse`, and either `take_now` or an intake of their own."""

    protocol = "play"

    def __init__(self) -> None:
        super().__init__()
        self.socket_id = secrets.token_hex(6)
        self.player_id: int | None = None
        self.password_set: datetime | None = None
        """The player's, as it was when this socket learnt who they are."""
        self.name = ""
        self.address = limits.visitor.get()
        self.silence_limit: int | None = sweeps(15)
        self.intake = Intake(self)
        self.gone = False
        self._warned = False
        self._direct: ShortCut | None = None
        self._outbox: deque[dict[str, Any]] | None = None
        self._sender: asyncio.Task[None] | None = None

    def take_now(self, data: bytes) -> bool:
        """Deal with a message that needs no waiting, and say whether this was one. May raise `Refused`."""
        return False

    def size_limit(self, data: bytes) -> int:
        """Asked only about a message that is past the usual limit."""
        return MESSAGE_LIMIT

    async def handle(self, data: bytes) -> None:
        """Deal with any other message. May raise `Refused`."""
        raise NotImplementedError

    def refuse(self, refusal: Refused) -> None:
        """Tell the client, in its own protocol."""
        raise NotImplementedError

    @property
    def room_code(self) -> str:
        return ""

    def check_offered(self) -> None:
        """Raises `Refused` if the operator has switched this protocol off."""
        if self.protocol in settings.ARCADE_ADAPTERS_OFF:
            raise Refused("This kind of client is switched off on this arcade. Play in a browser.", "switched_off")

    def say_goodbye(self, reason: Refused) -> None:
        """The last message to a client that the host turns away."""
        self.refuse(reason)

    async def opened(self) -> None:
        """The socket has been accepted. May raise `Refused`."""

    def depart(self) -> None:
        """Called once, as soon as the client is known to be gone."""

    async def clean_up(self) -> None:
        """Called last, however the consumer ends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.relay = get_relay()
        await self.relay.ready()
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Channels skips `disconnect` after an exception or a cancellation.
            self._mark_gone()
            if self._direct:
                self._direct.intake = None
            del self.intake.consumer
            if self._sender:
                self._sender.cancel()
            await self.clean_up()
            # Channels drops a consumer's channel by cancelling its `receive`, which may have just returned instead.
            if hasattr(self, "channel_name"):
                await self.channel_layer.discard_channel(self.channel_name)  # type: ignore[attr-defined]

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch first hops to the one database thread, where any slow query would hold up every socket.
        try:
            await getattr(self, get_handler_name(message))(message)
        except Refused as refusal:
            if close := CLOSE_FOR_LOST_IDENTITY.get(refusal.code):
                self.dismiss(refusal, close)
            else:
                self.refuse(refusal)
        except DatabaseError as error:
            logger.warning("The database does not answer: %r", error)
            self.refuse(unavailable())

    async def connect(self) -> None:
        extensions: dict[str, Any] = dict(self.scope).get("extensions") or {}  # type: ignore[assignment]
        if protocol := extensions.get(EXTENSION):
            self._direct = protocol.open_short_cut(self.intake)
        await self.accept()
        if protocol and self.silence_limit is not None:
            protocol.stop_keepalive()
        try:
            passphrase.check_socket(dict(self.scope))
            self.check_offered()
        except Refused as refusal:
            self.dismiss(refusal, _CLOSE_BY_REFUSAL[refusal.code])
            return
        if self.relay.add_socket(self):
            await self.opened()
        else:
            self.refuse(Refused("Too many connections are open from your network. Close some tabs.", "too_many"))
            self.hang_up(Close.FLOODING)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data = (bytes_data or b"") if text_data is None else text_data.encode(errors="surrogatepass")
        if (self._direct or not self.intake.take(data)) and not self.gone:
            try:
                await self.handle(data)
            except (Refused, DatabaseError):
                raise
            except Exception as error:
                # A closed socket would look like a fault of the network, and the page would ask again and again.
                logger.exception("A request failed")
                raise Refused("Something went wrong on the server. Its log says what.", "failed") from error

    def throttle(self) -> None:
        """Called in place of `take_now`, for a message past the rate limit."""
        if not self._warned:
            self._warned = True
            self.refuse(
                Refused("Slow down: the limit is %(most)s messages a second.", "too_fast", most=MESSAGES_PER_SECOND)
            )
        if self.intake.allowance < -FLOOD:
            self.hang_up(Close.FLOODING)

    def sweep(self) -> None:
        """Called twice a second."""
        self.intake.sweep()
        self._warned = False
        if self.silence_limit is not None and self.intake.silent_sweeps > self.silence_limit:
            self.hang_up(Close.SILENT)

    def deliver(self, payload: bytes) -> None:
        """Send a text message without waiting."""
        if self._direct is not None:
            self._direct.on_frame(payload)
        elif self._outbox is not None and len(self._outbox) >= OUTBOX_LIMIT:
            self._outbox.clear()
            self.hang_up(Close.NOT_READING)
        elif not self.gone:
            self._send_soon({"type": "websocket.send", "text": payload.decode()})

    def dismiss(self, reason: Refused, code: Close) -> None:
        if not self.gone:
            self.say_goodbye(reason)
            self.hang_up(code)

    def hang_up(self, code: Close) -> None:
        """Close the socket, after whatever has been delivered."""
        if not self.gone:
            metrics.HANG_UPS.labels(code.name.lower()).inc()
            self._send_soon({"type": "websocket.close", "code": int(code)})
            self._mark_gone()

    def _mark_gone(self) -> None:
        if not self.gone:
            # It is swept no more, so nothing that it still sends is taken.
            self.gone, self.intake.allowance = True, 0
            self.relay.remove_socket(self)
            self.depart()

    def _send_soon(self, message: dict[str, Any]) -> None:
        if self._outbox is None:
            self._outbox = deque()
            self._sender = asyncio.create_task(self._send_outbox(self._outbox))
        self._outbox.append(message)

    async def _send_outbox(self, outbox: deque[dict[str, Any]]) -> None:
        # Each server has an exception of its own for a socket that has just closed.
        with suppress(Exception):
            while outbox:
                await self.base_send(outbox.popleft())  # type: ignore[arg-type]
        self._outbox = self._sender = None


def unavailable() -> Refused:
    return Refused("The server cannot do that just now. Try again in a moment.", "unavailable")
