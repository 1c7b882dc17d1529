"""Takes each worker's news to the attachments that it is for, and follows rooms and parties to a new worker."""

import logging
from itertools import count

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint
from arcade.process.database import drop_dead_connections
from arcade.process.tasks import Tasks
from arcade.relay.attachment import Attachment
from arcade.relay.listener import Listener
from arcade.relay.rests import Rests
from arcade.relay.worker_link import WorkerLink
from games import Refused
from lobby.directory import locate_all
from lobby.rooms import Address

logger = logging.getLogger(__name__)


class Router:
    def __init__(self, tasks: Tasks) -> None:
        self.endpoint = Endpoint(self._on_message)
        self.attachments: dict[int, Attachment] = {}
        self.links: dict[str, WorkerLink] = {}
        self._tasks = tasks
        self._rests = Rests()
        self._numbers = count(1)
        self._to_relocate: set[str] = set()
        self._relocating = False

    @property
    def room_count(self) -> int:
        return sum(len(link.audiences) for link in self.links.values())

    def attach(self, listener: Listener, address: Address, attach: messages.Attach) -> Attachment:
        number, link = next(self._numbers), self._link_to(address.worker)
        attachment = self.attachments[number] = Attachment(number, address.code, link, listener, attach, self._forget)
        attachment.attach()
        return attachment

    def flush(self) -> None:
        for link in self.links.values():
            link.flush()

    def sweep(self) -> None:
        for attachment in list(self.attachments.values()):
            attachment.sweep()
        used = {attachment.link for attachment in self.attachments.values()}
        for link in list(self.links.values()):
            link.sweep(in_use=link in used)
            if link.is_silent and link not in used:
                # Only now has the worker forgotten this process too, so that a new link can start counting afresh.
                del self.links[link.worker]
            elif link.is_silent or link.stalled:
                self._set_stalled(link, stalled=True)
                for attachment in self._attachments_of(link):
                    self.relocate(attachment.code)

    def relocate(self, code: str) -> None:
        """Ask the database which worker runs this room or party now."""
        self._to_relocate.add(code)
        if not self._relocating:
            self._relocating = True
            self._tasks.spawn(self._relocate())

    def _forget(self, number: int) -> None:
        self.attachments.pop(number, None)

    def _link_to(self, worker: str) -> WorkerLink:
        if worker not in self.links:
            self.links[worker] = WorkerLink(self.endpoint, worker, self._rests)
        return self.links[worker]

    def _attachments_of(self, link: WorkerLink) -> list[Attachment]:
        return [each for each in self.attachments.values() if each.link is link]

    def _on_message(self, body: bytes) -> None:
        batch = messages.decode_to_relay(body)
        link = self.links.get(batch.worker)
        if link is None:
            return
        if not link.follows_on(batch):
            for attachment in self._attachments_of(link):
                attachment.attach()
            self._recall_inputs(link)
        elif batch.inputs_lost:
            self._recall_inputs(link)
        link.note_received(batch)
        if batch.stalled != link.stalled:
            self._set_stalled(link, stalled=batch.stalled)
        outlets = link.outlets
        for readers, frame in batch.frames:
            for number in readers:
                if (outlet := outlets.get(number)) is not None:
                    try:
                        outlet.on_frame(frame)
                    except Exception:
                        logger.exception("A frame could not be passed on")
        for update in batch.updates:
            try:
                self._take(link, update)
            except Exception:
                logger.exception("The news of %s could not be passed on", update.code)

    def _take(self, link: WorkerLink, update: messages.Update) -> None:
        if (update.frames or update.status) and (audience := link.audiences.get(update.code)):
            audience.take(update)
        for status in update.party or ():
            for number in status.readers:
                if (attachment := self.attachments.get(number)) and attachment.link is link:
                    attachment.on_party(status)
        for reply in update.replies or ():
            attachment = self.attachments.get(reply.attachment)
            if attachment is None and isinstance(reply, messages.Placed):
                # A repeated attach can cross its eviction, and let it in again.
                link.send_request(messages.Request(reply.attachment, "", 0, messages.Detach()))
            elif attachment and isinstance(reply, messages.Elsewhere):
                self.relocate(attachment.code)
            elif attachment and attachment.link is link:
                attachment.on_reply(reply)

    def _recall_inputs(self, link: WorkerLink) -> None:
        """Every input that may not have arrived goes again, as soon as its attachment's worker is ready."""
        for number, inputs in link.recall_inputs().items():
            if attachment := self.attachments.get(number):
                attachment.hold_inputs(inputs)
                attachment.release_inputs()

    def _set_stalled(self, link: WorkerLink, *, stalled: bool) -> None:
        if stalled != link.stalled:
            link.stalled = stalled
            for attachment in self._attachments_of(link):
                attachment.on_stalled()

    async def _relocate(self) -> None:
        try:
            while self._to_relocate:
                codes, self._to_relocate = list(self._to_relocate), set()
                self._move(await database_sync_to_async(locate_all)(codes))
        except DatabaseError:
            # The next sweep asks again.
            self._to_relocate.clear()
            await database_sync_to_async(drop_dead_connections)()
        finally:
            self._relocating = False

    def _move(self, workers: dict[str, str | Refused]) -> None:
        left = set()
        for attachment in list(self.attachments.values()):
            worker = workers.get(attachment.code, attachment.link.worker)
            if isinstance(worker, Refused):
                attachment.evict(worker)
            elif worker != attachment.link.worker:
                left.add(attachment.link)
                attachment.move_to(self._link_to(worker))
        for link in left:
            self._recall_inputs(link)
