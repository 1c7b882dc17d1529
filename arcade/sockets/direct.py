"""A short cut through uvicorn for the two hot paths. Without it, as on Daphne, the same methods are called by ASGI."""

import socket
from collections.abc import Callable
from functools import lru_cache
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.http11 import Request

EXTENSION = "arcade.direct"
UNREAD_LIMIT = 256 * 1024
SYSTEM_BUFFER = 64 * 1024

# RFC 6455, section 5.2: a final text frame; the mask bit; the longest payload whose length fits the second byte.
_WHOLE_TEXT, _MASKED, _SHORT = 0x81, 0x80, 125

_last_framed = (b"", b"")


class DirectProtocol(WebSocketsSansIOProtocol):
    take: Callable[[bytes], bool] | None = None
    """Set by the consumer. It sees each message first, with no task switch, and says whether it has dealt with it."""
    _unparsed = 0
    """Bytes that the general parser has been given and has not finished with."""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope)["extensions"][EXTENSION] = self
            self.transport.set_write_buffer_limits(UNREAD_LIMIT)
            # The system would otherwise hold megabytes, which is minutes of stale frames, before we noticed.
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)

    def data_received(self, data: bytes) -> None:
        # Nearly every read is exactly one short text message, which needs no general parser.
        is_short = 0 < len(data) - 6 <= _SHORT and data[0] == _WHOLE_TEXT and data[1] == len(data) - 6 + _MASKED
        if is_short and self.take is not None and not self._unparsed and not self.close_sent:
            payload = apply_mask(data[6:], data[2:6])
            if not self.take(payload):
                self.frames, self.curr_msg_data_type = [payload], "text"
                super().send_receive_event_to_app()
            return
        if self.handshake_initiated:
            self._unparsed += len(data)
        super().data_received(data)

    def handle_text(self, event: Frame) -> None:
        self._count_parsed(event)
        super().handle_text(event)

    def handle_pong(self, event: Frame) -> None:
        self._count_parsed(event)
        super().handle_pong(event)

    def _count_parsed(self, frame: Frame) -> None:
        """Other kinds of frame are never counted, so after one the general parser has the socket for good."""
        if frame.fin:
            self._unparsed -= len(frame.data) + (6 if len(frame.data) <= _SHORT else 8)

    def send_receive_event_to_app(self) -> None:
        if self.take is not None and not self.close_sent and self.take(b"".join(self.frames)):
            self.frames = []
        else:
            super().send_receive_event_to_app()

    def write_text(self, payload: bytes) -> None:
        global _last_framed
        if self.close_sent or self.transport.is_closing():
            return
        # A room's sockets get the same payload one after another, so it is framed once for all of them.
        if payload is not _last_framed[0]:
            _last_framed = payload, _header(len(payload)) + payload
        self.transport.write(_last_framed[1])

    def pause_writing(self) -> None:
        """The client has stopped reading. It can reconnect, and is then sent the present."""
        self.transport.abort()


@lru_cache(maxsize=4096)
def _header(length: int) -> bytes:
    framed = Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)
    return framed[: len(framed) - length]
