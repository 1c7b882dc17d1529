"""A short cut through uvicorn for the two hot paths. Without it, as on Daphne, the same methods are called by ASGI."""

import socket
from collections.abc import Callable
from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

EXTENSION = "arcade.direct"
UNREAD_LIMIT = 256 * 1024
SYSTEM_BUFFER = 64 * 1024

_last_framed = (b"", b"")


class DirectProtocol(WebSocketsSansIOProtocol):
    take: Callable[[bytes], bool] | None = None
    """Set by the consumer. It sees each message first, with no task switch, and says whether it has dealt with it."""

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(dict[str, Any], self.scope)["extensions"][EXTENSION] = self
            self.transport.set_write_buffer_limits(UNREAD_LIMIT)
            # The system would otherwise hold megabytes, which is minutes of stale frames, before we noticed.
            self.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_BUFFER)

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
            _last_framed = payload, Frame(Opcode.TEXT, payload).serialize(mask=False)
        self.transport.write(_last_framed[1])

    def pause_writing(self) -> None:
        """The client has stopped reading. It can reconnect, and is then sent the present."""
        self.transport.abort()
