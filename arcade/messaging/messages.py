"""What relays and workers say to each other. Both sides batch: one layer message carries many rooms' traffic.

An *attachment* is one socket's presence in one plain room or party, numbered by its relay.
"""

from typing import Literal

from msgspec import Struct, msgpack

from games import TICKS_PER_SECOND
from games.actions import Action, Message
from games.room.frames import NO_WISHES, Wishes
from games.roster.chat import Said
from games.roster.state import Visitor
from games.sentence import Sentence

TICK_SECONDS = 1 / TICKS_PER_SECOND
BEAT_SECONDS = 0.5
"""Each side sends at least this often, so that silence means trouble."""


Role = Literal["player", "screen", "spectator"]


def group_of(code: str) -> str:
    return f"room.{code}"


class Attach(Message, tag="attach"):
    visitor: Visitor
    seated: bool | None = None
    """False only watches. None leaves it to the room: a seat for everybody but a shared screen."""
    seen: int | None = None
    """The last event that the socket has, if it wants those that it missed."""
    room: str = ""
    """In a party, the room that those events are from."""
    asks: bool = False
    """The visitor does not know the code, so a host has to agree."""
    again: bool = False
    """The socket has been in, so whoever else has its seat now came later, even from the same tab."""
    wishes: Wishes = NO_WISHES


class Detach(Message, tag="detach"):
    by_our_fault: bool = False


class Say(Message, tag="say"):
    said: Said


class Request(Struct, array_like=True):
    """Repeated until answered. Attaches are counted for each attachment, and so are the other requests."""

    attachment: int
    code: str
    number: int
    body: Attach | Detach | Say | Action


Input = tuple[int, int, int, bytes, bool]
"""The attachment, the input's number, the tick that it names, its JSON, and whether its sender predicts its effect."""


class Order(Struct, array_like=True, tag=True):
    """From the operator, to a room or a party. Obeying one twice changes nothing."""

    code: str


class CloseRoom(Order):
    """A running match is recorded as interrupted."""

    reason: Sentence


class Expel(Order):
    """From a room, which in a match is a forfeit, or from a party, points and all."""

    player: int
    reason: Sentence


class Rename(Order):
    player: int
    name: str


AnyOrder = CloseRoom | Expel | Rename


class ToWorker(Struct, array_like=True):
    relay: str
    requests: list[Request] = []
    orders: list[AnyOrder] = []
    inputs: bytes = b""
    """From `join_inputs`. The worker decodes them at its tick."""
    number: int = 0
    """Of a batch that has inputs. The relay keeps it until it is acknowledged."""
    follows: int = 0
    """The number of the last batch before it that is still kept. It shows the worker a gap."""


class Reply(Struct, array_like=True, tag=True):
    attachment: int


class Placed(Reply):
    """Which room the attachment is in from now on, if any. It answers an attach, and follows a party's member."""

    attach_number: int
    serial: int
    """Rooms wait for their saves apart, so a later placing can overtake an earlier one."""
    room: str = ""
    role: Role = "spectator"
    last_input: int = 0
    last_event: int = 0
    in_match: bool = False
    status: bytes = b""
    frame: bytes = b""


class Answered(Reply):
    number: int


class Declined(Reply):
    reason: Sentence
    input: int | None = None


class Told(Reply):
    """A message for this attachment's client alone."""

    encoded: bytes


class Evicted(Reply):
    reason: Sentence


class Elsewhere(Reply):
    """This worker does not run that room or party."""


AnyReply = Placed | Answered | Declined | Told | Evicted | Elsewhere


class PartyStatus(Struct, array_like=True):
    """The party's status or its door's, whole or as a patch."""

    readers: dict[int, int]
    """Attachments, each with the number of its attach: a patch is no use to one that has attached again since."""
    inside: bool
    encoded: bytes


AddressedFrame = tuple[tuple[int, ...], bytes]
"""The attachments that are to get a frame, and the frame."""


class Update(Struct, array_like=True, omit_defaults=True, gc=False):
    """The news of one room or party, for one relay."""

    code: str
    last_event: int = 0
    frames: list[AddressedFrame] = []
    status: bytes = b""
    in_match: bool = False
    party: list[PartyStatus] | None = None
    replies: list[AnyReply] | None = None


class ToRelay(Struct, array_like=True):
    worker: str
    session: int
    sequence: int
    """A new session or a gap in the sequence makes the relay attach its sockets again."""
    stalled: bool
    since_tick: float
    """Seconds since the worker's last tick began, from which a relay knows when the next will."""
    acknowledged: int
    """Whatever came of the inputs up to this batch has been saved, if it had to be."""
    inputs_lost: bool
    """A batch is missing, so the relay is to send again all that it still keeps."""
    updates: list[Update]
    frames: list[AddressedFrame]
    """Of rooms that have no other news. They were made before the updates, and are passed on first."""


encode = msgpack.Encoder().encode
decode_to_worker = msgpack.Decoder(ToWorker).decode
decode_to_relay = msgpack.Decoder(ToRelay).decode
encode_into = msgpack.Encoder().encode_into
_decode_inputs = msgpack.Decoder(list[Input]).decode


def join_inputs(count: int, encoded: bytearray) -> bytes:
    """Inputs that were encoded one by one, as a MessagePack array."""
    return b"\xdd" + count.to_bytes(4) + encoded if count else b""


def decode_inputs(joined: bytes) -> list[Input]:
    return _decode_inputs(joined) if joined else []
