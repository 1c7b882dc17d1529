from __future__ import annotations

import secrets
from typing import TYPE_CHECKING

from arcade import mail
from arcade.post import Post

if TYPE_CHECKING:
    from arcade.worker.host import RoomHost


class Member:
    __slots__ = ("host", "id", "last_own_view", "last_request", "link", "player", "seat")

    def __init__(self, link: Link, member_id: int, host: RoomHost, player: int) -> None:
        self.link = link
        self.id = member_id
        self.host = host
        self.player = player
        self.seat: int | None = None
        self.last_request = 0
        self.last_own_view = b""


class Link:
    """A worker's side of its conversation with one web process."""

    def __init__(self, relay: str, worker: Post) -> None:
        self.relay = relay
        self.members: dict[int, Member] = {}
        self.updates: list[mail.Update] = []
        self.frames: dict[str, bytes] = {}
        self.received = 0
        """The number of the last batch of inputs that was taken."""
        self.acknowledged = 0
        self.quiet_beats = 0
        self.sent_lately = False
        self._post = worker
        self._session = secrets.randbits(48)
        self._sequence = 0

    def reply(self, code: str, reply: mail.AnyReply) -> None:
        """Answer for a room that is not here."""
        self.updates.append(mail.Update(code, 0, 0, b"", None, [reply]))

    def admit(self, batch: mail.ToWorker) -> bool:
        """False if inputs before these were lost. A gap in our own sequence then has the relay send them all again."""
        if batch.follows > self.received:
            self._sequence += 1
            return False
        self.received = max(self.received, batch.number)
        return True

    def flush(self, since_tick: float, *, stalled: bool = False) -> None:
        self._sequence += 1
        heading = self._post.channel, self._session, self._sequence, stalled, since_tick, self.acknowledged
        self._post.send(self.relay, mail.encode(mail.ToRelay(*heading, self.updates, self.frames)))
        self.updates, self.frames = [], {}
        self.sent_lately = True
