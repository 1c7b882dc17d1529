"""The first look at each message of a socket: its rate, its size, and whether it can be dealt with at once."""

from typing import Protocol

from arcade.messaging.messages import BEAT_SECONDS
from arcade.sockets.wire import MESSAGE_LIMIT
from games import Refused

MESSAGE_BURST = 120
MESSAGES_PER_SECOND = 80
MESSAGES_PER_SWEEP = int(MESSAGES_PER_SECOND * BEAT_SECONDS)
DATABASE_REQUEST_COST = 15
"""A message that reaches the database counts as this many against the rate limit."""


class Consumer(Protocol):
    def take_now(self, data: bytes) -> bool: ...

    def size_limit(self, data: bytes) -> int: ...

    def refuse(self, refusal: Refused) -> None: ...

    def throttle(self) -> None: ...


class Intake:
    """Apart from its consumer, which is too large an object to fetch from memory for each input."""

    __slots__ = ("allowance", "consumer", "silent_sweeps")

    def __init__(self, consumer: Consumer) -> None:
        self.consumer = consumer
        self.allowance = MESSAGE_BURST
        self.silent_sweeps = 0

    def take(self, data: bytes) -> bool:
        """False if the message is left to the consumer's `handle`. Synchronous, so that a transport can call it."""
        self.silent_sweeps = 0
        self.allowance -= 1
        if self.allowance < 0:
            self.consumer.throttle()
            return True
        try:
            if len(data) > MESSAGE_LIMIT and len(data) > (most := self.consumer.size_limit(data)):
                raise Refused("That message is too large: the limit is %(most)s bytes.", "too_large", most=most)
            return self.take_now(data)
        except Refused as refusal:
            self.consumer.refuse(refusal)
            return True

    def take_now(self, data: bytes) -> bool:
        return self.consumer.take_now(data)

    def sweep(self) -> None:
        allowance = self.allowance + MESSAGES_PER_SWEEP
        self.allowance = allowance if allowance < MESSAGE_BURST else MESSAGE_BURST
        self.silent_sweeps += 1
