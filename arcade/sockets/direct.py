"""A short cut through uvicorn for inputs and frames. Without it, as on Daphne, ASGI calls the same methods."""

import asyncio
import socket
import time
from functools import lru_cache
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

from arcade.sockets import wire
from arcade.sockets.intake import Intake

EXTENSION = "arcade.direct"
UNREAD_LIMIT = 256 * 1024
SYSTEM_BUFFER = 64 * 1024

# RFC 6455, section 5.2: a final text frame; the mask bit; the longest payload whose length fits the second byte.
_WHOLE_TEXT, _MASKED, _SHORT = 0x81, 0x80, 125


class ShortCut(asyncio.Protocol):
    """Stands between a transport and uvicorn. It is small because a busy process finds no socket in its CPU's cache."""

    __slots__ = ("close_sent", "general", "has_written", "intake", "pinged_at", "transport", "unparsed")

    general: "DirectProtocol"
    transport: asyncio.Transport

    def __init__(self) -> None:
        self.intake: Intake | None = None
        """It sees each message first, with no task switch."""
        self.close_sent = False
        self.has_written = False
        """Its consumer clears this, to find out whether a heartbeat is needed."""
        self.pinged_at = 0.0
        """Set while a pong waits to share the next write, which saves a system call and a packet."""
        self.unparsed = 0
        """Bytes that the general parser has been given and has not finished with."""

    def data_received(self, data: bytes) -> None:
        # Nearly every read is exactly one short text message, which needs no general parser.
        length, intake = len(data) - 6, self.intake
        is_short = 0 < length <= _SHORT and data[0] == _WHOLE_TEXT and data[1] == length + _MASKED
        if is_short and intake is not None and not self.unparsed and not self.close_sent:
            payload = apply_mask(data[6:], data[2:6])
            if payload.isascii():
                if not intake.take(payload):
                    self.general.pass_on(payload)
                return
        self.general.data_received(data)

    def on_frame(self, payload: bytes) -> None:
        """Send any text message, unless the socket is closing."""
        framed = _header(len(payload)) + payload
        if self.pinged_at:
            framed = _pong(int(1000 * (time.perf_counter() - self.pinged_at))) + framed
            self.pinged_at = 0.0
        transport = self.transport
        if not (self.close_sent or transport.is_closing()):
            self.has_written = True
            transport.write(framed)

    def pause_writing(self) -> None:
        """The client has stopped reading. It can reconnect, and is then sent the present."""
        self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.general.connection_lost(exc)


class DirectProtocol(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.short_cut = ShortCut()
        super().__init__(*args, **kwargs)

    @property
    def close_sent(self) -> bool:
        return self.short_cut.close_sent

    @close_sent.setter
    def close_sent(self, is_sent: bool) -> None:
        self.short_cut.close_sent = is_sent

    def open_short_cut(self, intake: Intake) -> ShortCut:
        short_cut = self.short_cut
        short_cut.general, short_cut.transport, short_cut.intake = self, self.transport, intake
        self.transport.set_protocol(short_cut)
        return short_cut

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope)["extensions"][EXTENSION] = self
            self.transport.set_write_buffer_limits(UNREAD_LIMIT)
            # The system would otherwise hold megabytes, which is minutes of stale frames, before we noticed.
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # These refer back to their owners, and the collector hardly ever looks at what has lived as long as a socket.
        self.conn.parser.close()
        if hasattr(self.short_cut, "general"):
            del self.short_cut.general
        if hasattr(self, "scope"):
            cast(dict[str, Any], self.scope)["extensions"].pop(EXTENSION, None)

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated:
            self.short_cut.unparsed += len(data)
        super().data_received(data)

    def pass_on(self, text: bytes) -> None:
        """Hand the consumer a message that its intake has seen."""
        self.frames, self.curr_msg_data_type = [text], "text"
        super().send_receive_event_to_app()

    def handle_text(self, event: Frame) -> None:
        self._count_parsed(event)
        super().handle_text(event)

    def handle_pong(self, event: Frame) -> None:
        self._count_parsed(event)
        super().handle_pong(event)

    def _count_parsed(self, frame: Frame) -> None:
        """Other kinds of frame are never counted, so after one the general parser has the socket for good."""
        if frame.fin:
            self.short_cut.unparsed -= len(frame.data) + (6 if len(frame.data) <= _SHORT else 8)

    def send_receive_event_to_app(self) -> None:
        data, intake = b"".join(self.frames), self.short_cut.intake
        if self.close_sent or self.transport.is_closing():
            self.frames = []
        elif self.curr_msg_data_type == "text" and not _is_utf8(data):
            self.conn.fail(CloseCode.INVALID_DATA, "invalid UTF-8")
            self.handle_parser_exception()
        elif intake is not None and intake.take(data):
            self.frames = []
        else:
            super().send_receive_event_to_app()

    def handle_ping(self) -> None:
        # The parser has read on, and may have queued its answer to a later Close behind the Pong. Nothing may follow
        # that, so both wait until the Close has its turn.
        if self.conn.close_rcvd is None:
            super().handle_ping()


@lru_cache(maxsize=1024)
def _pong(held: int) -> bytes:
    payload = wire.encode(wire.Pong(held))
    return _header(len(payload)) + payload


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    framed = Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)
    return framed[: len(framed) - length]
