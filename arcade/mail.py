"""What relays and workers say to each other. Both sides batch: one layer message carries many rooms' traffic.

A *member* is one socket's presence in one room, numbered by its relay.
"""

from msgspec import Struct, msgpack

from games.room.actions import Action, Message
from games.room.seating import Visitor

BEAT_SECONDS = 0.5
"""Each side sends at least this often, so that silence means trouble."""


def room_group(code: str) -> str:
    return f"room.{code}"


class Attach(Message, tag="attach"):
    visitor: Visitor
    seated: bool | None
    """None leaves it to the room: a seat for everybody but a shared screen."""
    seen: int | None
    """The last event that the member has, if it wants those that it missed."""
    again: bool = False
    """The member has been in, so whoever else has its seat now came later, even from the same tab."""


class Detach(Message, tag="detach"):
    pass


class Request(Struct, array_like=True):
    """Repeated until answered. An attach has the number 0, and the others count up for each member."""

    member: int
    code: str
    number: int
    body: Attach | Detach | Action


class Input(Struct, array_like=True, gc=False):
    """Repeated until acknowledged."""

    member: int
    previous: int
    """The number of the input before it, if that is still unacknowledged. It shows the worker a gap."""
    number: int
    tick: int
    encoded: bytes


class Order(Struct, array_like=True, tag=True):
    """From somebody who need not be in the room. Obeying one twice changes nothing."""

    code: str


class CloseRoom(Order):
    """A running match is recorded as interrupted."""

    message: str


class Unseat(Order):
    """In a match this is a forfeit."""

    player: int
    message: str


class Rename(Order):
    player: int
    name: str


class Reserve(Order):
    """Keep a seat for somebody, even in a locked room, or hand them the seat of the player `instead_of`."""

    player: int
    name: str
    instead_of: int | None = None


AnyOrder = CloseRoom | Unseat | Rename | Reserve


class ToWorker(Struct, array_like=True):
    relay: str
    inputs: list[Input]
    requests: list[Request]
    orders: list[AnyOrder] = []


class Reply(Struct, array_like=True, tag=True):
    member: int


class Attached(Reply):
    seated: bool
    last_input: int
    status: bytes
    frame: bytes


class Answered(Reply):
    number: int


class Declined(Reply):
    code: str
    message: str
    input: int | None = None


class Evicted(Reply):
    code: str
    message: str


class Elsewhere(Reply):
    """This worker does not run that room."""


AnyReply = Attached | Answered | Declined | Evicted | Elsewhere


class Update(Struct, array_like=True, omit_defaults=True, gc=False):
    """One room's news for one relay."""

    code: str
    revision: int
    """Of the room's status, which travels by the room's group. It shows a relay that one was lost."""
    last_event: int
    frame: bytes
    acks: list[tuple[int, int]]
    own_frames: dict[int, bytes] | None = None
    """Members who get another frame than the public one, or none."""
    replies: list[AnyReply] | None = None


class ToRelay(Struct, array_like=True):
    worker: str
    session: int
    sequence: int
    """A new session or a gap in the sequence makes the relay attach its members again."""
    stalled: bool
    since_tick: float
    """Seconds since the worker's last tick began, from which a relay knows when the next will."""
    updates: list[Update]


encode = msgpack.Encoder().encode
decode_to_worker = msgpack.Decoder(ToWorker).decode
decode_to_relay = msgpack.Decoder(ToRelay).decode
