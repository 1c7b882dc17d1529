import secrets
from collections import deque
from itertools import count

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint

_placings = count(1)


class Attachment:
    """One socket, as its worker knows it."""

    def __init__(self, link: "Link", request: messages.Request, attach: messages.Attach) -> None:
        self.link = link
        self.id = request.attachment
        self.code = request.code
        """Of the plain room or party that it has attached to."""
        self.player = attach.visitor.player
        self.attach = attach
        self.attach_number = request.number
        self.room = ""
        """The code of the room that it is in."""
        self.role: messages.Role = "spectator"
        self.member: int | None = None
        self.seat: int | None = None
        """Both are set while it plays."""
        self.last_request = 0
        self.last_gist: object = None
        """Of the last frame that was made for it alone."""
        self.last_told: dict[type, tuple[int, object]] = {}
        """For a host: the last message of each kind, with the `attach_number` at which it was sent."""

    def placed(self) -> messages.Placed:
        return messages.Placed(self.id, self.attach_number, next(_placings), self.room, self.role)


class Link:
    """A worker's side of its conversation with one web process."""

    def __init__(self, relay: str, worker: Endpoint) -> None:
        self.relay = relay
        self.attachments: dict[int, Attachment] = {}
        self.updates: list[messages.Update] = []
        self.frames: list[messages.AddressedFrame] = []
        self.acknowledged = 0
        self.quiet_beats = 0
        self.sent_lately = False
        self.received = 0
        self._played = 0
        self._unplayed: deque[tuple[int, int]] = deque()
        """Batches of inputs: the tick by which each has been played, and its number."""
        self._endpoint = worker
        self._session = secrets.randbits(48)
        self._sequence = 0

    def reply(self, code: str, reply: messages.AnyReply) -> None:
        """Answer for a room that is not here."""
        self.updates.append(messages.Update(code, replies=[reply]))

    def follows_on(self, batch: messages.ToWorker) -> bool:
        """False if inputs before these were lost."""
        return batch.follows <= self.received

    def note_queued(self, number: int, last_tick: int) -> None:
        self._unplayed.append((last_tick, number))

    def played_by(self, now: int) -> int:
        """The number of the last batch that has no input still waiting for its tick."""
        while self._unplayed and self._unplayed[0][0] <= now:
            self._played = self._unplayed.popleft()[1]
        return self._played

    def flush(self, since_tick: float, *, stalled: bool = False, inputs_lost: bool = False) -> None:
        self._sequence += 1
        heading = (
            self._endpoint.channel,
            self._session,
            self._sequence,
            stalled,
            since_tick,
            self.acknowledged,
            inputs_lost,
        )
        self._endpoint.send(self.relay, messages.encode(messages.ToRelay(*heading, self.updates, self.frames)))
        self.updates, self.frames = [], []
        self.sent_lately = True
