"""One socket's presence in one room or party. Any layer message can be lost, so all it sends is kept until answered."""

from collections import deque
from collections.abc import Callable, Sequence

from arcade.messaging import messages
from arcade.relay.audience import Audience
from arcade.relay.listener import Listener
from arcade.relay.worker_link import WorkerLink
from games import Refused
from games.actions import Action
from games.room.frames import Wishes

MOST_UNANSWERED_REQUESTS = 16
MOST_HELD_INPUTS = 256
SWEEPS_UNTIL_REPEAT = 2
MOST_SWEEPS_UNTIL_REPEAT = 8
"""The wait doubles up to this, since a worker that is slow to answer is not helped by more requests."""
SWEEPS_TO_SAY_GOODBYE = 120


class Attachment:
    __slots__ = (
        "_attach",
        "_attaches",
        "_held_inputs",
        "_last_request",
        "_on_gone",
        "_patience",
        "_placing",
        "_requests",
        "_sweeps_since_exit",
        "_waited",
        "_was_in",
        "attached",
        "audience",
        "code",
        "id",
        "inside",
        "is_seated",
        "last_input",
        "link",
        "listener",
        "role",
        "room",
        "visitor",
    )

    def __init__(
        self,
        number: int,
        code: str,
        link: WorkerLink,
        listener: Listener,
        attach: messages.Attach,
        on_gone: Callable[[int], object],
    ) -> None:
        self.id = number
        self.code = code
        self.link = link
        self.listener: Listener | None = listener
        """None once the socket has gone and only the worker remains to be told."""
        self.visitor = attach.visitor
        self.attached = False
        self.inside = False
        """It is past the door."""
        self.room = ""
        """The code of the room that it is in: its own code, or that of one of its party's rooms."""
        self.role: messages.Role = "spectator"
        self.is_seated = False
        self.audience: Audience | None = None
        self.last_input = 0
        self._attach = attach
        self._on_gone = on_gone
        self._attaches = 0
        self._placing = 0
        self._was_in = False
        self._held_inputs: list[messages.Input] | None = []
        """None while inputs go straight to the link, which then keeps them until they are acknowledged."""
        self._requests: deque[messages.Request] | None = None
        self._last_request = 0
        self._waited, self._patience = 0, SWEEPS_UNTIL_REPEAT
        self._sweeps_since_exit = 0

    def send_input(self, number: int, tick: int, encoded: bytes, predicted: bool = False) -> None:
        """The input keeps the client's own number, if that counts upwards."""
        if number <= self.last_input:
            number = self.last_input + 1
        if self._held_inputs is None:
            self.link.send_input((self.id, number, tick, encoded, predicted))
        elif len(self._held_inputs) < MOST_HELD_INPUTS:
            self._held_inputs.append((self.id, number, tick, encoded, predicted))
        else:
            raise Refused("The server is catching up. Try again in a moment.", "unavailable")
        self.last_input = number

    def hold_inputs(self, earlier: Sequence[messages.Input] = ()) -> None:
        """Keep inputs here until `release_inputs`, starting with `earlier` ones that may not have arrived."""
        self._held_inputs = [*earlier, *(self._held_inputs or ())]

    def release_inputs(self) -> None:
        """It does nothing until the worker is ready for them."""
        if self._held_inputs is not None and self.attached and not self.link.stalled:
            held, self._held_inputs = self._held_inputs, None
            for given in held:
                self.link.send_input(given)

    def request(self, body: Action | messages.Say | messages.Detach) -> None:
        """Requests go one at a time, which keeps their order without the worker having to."""
        self._requests = self._requests or deque()
        if len(self._requests) >= MOST_UNANSWERED_REQUESTS and not isinstance(body, messages.Detach):
            raise Refused("Slow down: your earlier requests are still on their way.", "too_fast")
        try:
            # JSON holds numbers and depths that a batch cannot, and that batch carries other people's traffic.
            messages.decode_to_worker(messages.encode(messages.ToWorker("", [messages.Request(0, "", 0, body)])))
        except (OverflowError, RecursionError):
            raise Refused("That message holds a value that is too large.", "bad_message") from None
        self._last_request += 1
        self._requests.append(messages.Request(self.id, self.code, self._last_request, body))
        if len(self._requests) == 1 and self.attached:
            self._send_awaited()

    def exit(self, *, by_our_fault: bool) -> None:
        self.listener, self.is_seated = None, False
        self._stop_listening()
        self.request(messages.Detach(by_our_fault))

    def attach(self) -> None:
        """Ask the worker for the present, and for the events since the last that arrived."""
        self._stop_listening()
        self.hold_inputs()
        self.attached, self._placing = False, 0
        self._attaches += 1
        self._start_waiting()

    def wish(self, wishes: Wishes) -> None:
        """Attaching again brings the present as it is now wished, and any later worker is told too."""
        if wishes != self._attach.wishes:
            self._attach.wishes = wishes
            self.attach()

    def on_reply(self, reply: messages.AnyReply) -> None:
        match reply:
            case messages.Placed() if reply.attach_number == self._attaches and reply.serial > self._placing:
                self._on_placed(reply)
            case messages.Answered() if self._requests and self._requests[0].number == reply.number:
                if isinstance(self._requests.popleft().body, messages.Detach):
                    self._on_gone(self.id)
                elif self.attached:
                    self._start_waiting()
            case messages.Declined() if self.listener:
                self.listener.on_declined(Refused.of(reply.reason), reply.input)
            case messages.Told() if self.listener:
                self.listener.on_told(reply.encoded)
            case messages.Evicted():
                self.evict(Refused.of(reply.reason))

    def on_party(self, status: messages.PartyStatus) -> None:
        if status.readers[self.id] == self._attaches:
            self._note_inside(inside=status.inside)
            if self.listener:
                self.listener.on_party(status.encoded)

    def _note_inside(self, *, inside: bool) -> None:
        self.inside = self._attach.again = inside
        self._was_in |= inside
        self.visitor.resuming |= inside

    def _on_placed(self, placed: messages.Placed) -> None:
        left, has_moved = self.room, (self.room, self.role) != (placed.room, placed.role)
        self._stop_listening()
        self.room, self.role, self._placing = placed.room, placed.role, placed.serial
        self.is_seated = placed.role == "player" and self.listener is not None
        self.last_input = max(self.last_input, placed.last_input)
        if placed.room:
            self._note_inside(inside=True)
        if placed.room == self.code:
            self._attach.seated, self._attach.asks = placed.role == "player", False
        if not self.attached:
            self.attached = True
            self.release_inputs()
            self._start_waiting()
        if self.listener and placed.room:
            self.audience = self.link.listen(placed.room, self.id, self.listener)
            self.audience.last_event = placed.last_event
        if self.listener and has_moved:
            self.listener.on_moved(left)
        if self.listener and placed.status:
            self.listener.take_status(placed.status, in_match=placed.in_match)
        if self.listener and placed.frame:
            self.listener.on_frame(placed.frame)

    def _stop_listening(self) -> None:
        if self.audience:
            self._attach.room, self._attach.seen = self.room, self.audience.last_event
            self.link.stop_listening(self.room, self.id)
            self.audience = None

    def move_to(self, link: WorkerLink) -> None:
        """Another worker has taken over."""
        self._stop_listening()
        was_stalled, self.link = self.link.stalled, link
        self.attach()
        if was_stalled != link.stalled:
            self.on_stalled()

    def on_stalled(self) -> None:
        """The link's `stalled` has changed."""
        if self.link.stalled:
            self.hold_inputs()
        else:
            self.release_inputs()
        if self.listener:
            self.listener.on_stalled(self.link.stalled)

    def evict(self, reason: Refused) -> None:
        listener, self.listener, self.is_seated = self.listener, None, False
        self._stop_listening()
        self._on_gone(self.id)
        if listener:
            listener.take_eviction(self.code, reason, was_in=self._was_in)

    def sweep(self) -> None:
        """Called twice a second."""
        if self.attached and not self._requests:
            return
        self._sweeps_since_exit += self.listener is None
        self._waited += 1
        if self._sweeps_since_exit > SWEEPS_TO_SAY_GOODBYE:
            self._on_gone(self.id)
        elif self._waited >= self._patience:
            self._waited, self._patience = 0, min(2 * self._patience, MOST_SWEEPS_UNTIL_REPEAT)
            self._send_awaited()

    def _start_waiting(self) -> None:
        self._waited, self._patience = 0, SWEEPS_UNTIL_REPEAT
        self._send_awaited()

    def _send_awaited(self) -> None:
        """The attach, if that is unanswered, or else the oldest request."""
        oldest = self._requests[0] if self._requests else None
        # A socket that has gone is not put back into its seat only to be taken out, unless leaving gives that seat up.
        only_goodbye = oldest and isinstance(oldest.body, messages.Detach) and self._was_in and self.visitor.can_return
        if not (self.attached or only_goodbye):
            self.link.send_request(messages.Request(self.id, self.code, self._attaches, self._attach))
        elif oldest:
            self.link.send_request(oldest)
