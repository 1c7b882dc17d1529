"""Who in a room gets a frame."""

from collections import defaultdict
from collections.abc import Collection

from arcade.worker.links import Attachment, Link

ByLink = tuple[tuple[Link, tuple[int, ...]], ...]
"""Each web process, with the ids of its attachments."""

EVERY_SEAT = -1


class Readers(dict[int | None, ByLink]):
    """Everybody in the room but one seat, `EVERY_SEAT` or None. Clear it when an attachment's seat changes."""

    def __init__(self) -> None:
        self.attachments: set[Attachment] = set()

    def add(self, attachment: Attachment) -> None:
        self.attachments.add(attachment)
        self.clear()

    def remove(self, attachment: Attachment) -> None:
        self.attachments.remove(attachment)
        self.clear()

    def __missing__(self, seat: int | None) -> ByLink:
        seated = (each for each in self.attachments if each.seat is not None)
        found = self[seat] = self.all_but({each for each in seated if seat in (each.seat, EVERY_SEAT)})
        return found

    def all_but(self, spared: Collection[Attachment]) -> ByLink:
        ids = defaultdict(list)
        for attachment in self.attachments.difference(spared):
            ids[attachment.link].append(attachment.id)
        return tuple((link, tuple(numbers)) for link, numbers in ids.items())
