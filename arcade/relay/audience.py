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
        own_frames = update.own_frames or {}
        for number, listener in list(self.listeners.items()):
            if frame := own_frames.get(number, update.frame):
                listener.on_frame(frame)
        if update.status:
            for listener in list(self.listeners.values()):
                listener.take_status(update.status, in_match=update.in_match)
