"""The sockets of this web process that are in one room."""

from arcade.messaging import messages
from arcade.relay.listener import Listener


class Audience:
    def __init__(self) -> None:
        self.listeners: dict[int, Listener] = {}
        """By attachment."""
        self.last_event = 0

    def take(self, update: messages.Update) -> None:
        self.last_event = update.last_event
        for readers, frame in update.frames:
            for number in readers:
                # It may have moved to another room while this waited for a save.
                if listener := self.listeners.get(number):
                    listener.on_frame(frame)
        if update.status:
            for listener in list(self.listeners.values()):
                listener.take_status(update.status, in_match=update.in_match)
