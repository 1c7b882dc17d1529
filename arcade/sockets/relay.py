"""One relay in each web process carries all its sockets' traffic, in one conversation with each worker."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError

from arcade import mail
from arcade.database import drop_dead_connections
from arcade.load import LoadGauge
from arcade.post import Post, Tasks
from arcade.sockets.membership import Membership
from games import TICKS_PER_SECOND
from lobby import limits
from lobby.models import Cluster
from lobby.players import mark_seen
from lobby.rooms import RoomAddress, closing_notices, locate_all, room_finished

if TYPE_CHECKING:
    from arcade.sockets.base import ArcadeSocket
    from arcade.sockets.room_socket import RoomSocket

logger = logging.getLogger(__name__)

BATCH_SECONDS = 0.002
TICK_SECONDS = 1 / TICKS_PER_SECOND
BUSY_ROOMS = 20
BEFORE_TICK_SECONDS = 0.005
"""Inputs wait for the worker's tick anyway, so with many rooms they go in one batch, this long before it."""
SWEEPS_UNTIL_WORKER_IS_SILENT = 3
SWEEPS_PER_CLUSTER_MARK = 10
SWEEPS_PER_PRESENCE_MARK = 120


class RemoteRoom:
    """A room as this web process knows it."""

    def __init__(self, relay: Relay, code: str, link: WorkerLink) -> None:
        self.relay = relay
        self.code = code
        self.link = link
        self.members: dict[int, Membership] = {}
        self.revision = 0
        self.last_event = 0
        self.all_heard_lately = False
        """Every member has been sent a frame since the last sweep."""
        self._listeners: list[Callable[[bytes], None]] | None = None

    def listeners_changed(self) -> None:
        self._listeners = None

    def take(self, update: mail.Update) -> None:
        if update.revision:
            self.revision, self.last_event = update.revision, update.last_event
        frame = update.frame
        if update.own_frames is not None:
            for each in list(self.members.values()):
                if each.attached and each.socket and (own_frame := update.own_frames.get(each.id, frame)):
                    each.socket.on_frame(own_frame)
        elif frame:
            if self._listeners is None:
                members = self.members.values()
                self._listeners = [each.socket.frame_listener() for each in members if each.attached and each.socket]
            self.all_heard_lately = True
            for listener in self._listeners:
                listener(frame)
        for member_id, number in update.acks:
            if member := self.members.get(member_id):
                member.acknowledge(number)
        for reply in update.replies or ():
            if member := self.members.get(reply.member):
                member.on_reply(reply)
            else:
                self.link.disown(self.code, reply)

    def remove(self, member: Membership) -> None:
        self.members.pop(member.id, None)
        self.listeners_changed()
        if not self.members and self.relay.rooms.get(self.code) is self:
            del self.relay.rooms[self.code], self.link.rooms[self.code]

    def attach_all(self) -> None:
        for member in list(self.members.values()):
            member.attach()

    def tell_stalled(self, stalled: bool) -> None:
        for member in list(self.members.values()):
            if member.socket:
                member.socket.on_stalled(stalled)


class WorkerLink:
    """This web process's side of its conversation with one worker."""

    def __init__(self, post: Post, worker: str) -> None:
        self.worker = worker
        self.rooms: dict[str, RemoteRoom] = {}
        self.stalled = False
        self._post = post
        self._inputs: list[mail.Input] = []
        self._requests: list[mail.Request] = []
        self._flush_timer: asyncio.TimerHandle | None = None
        self._sent_lately = False
        self._expected: tuple[int, int] | None = None
        self._silent_sweeps = 0
        self._ticked_at = 0.0

    def send_input(self, given: mail.Input) -> None:
        self._inputs.append(given)
        if self._flush_timer is None:
            until_tick = (self._ticked_at - BEFORE_TICK_SECONDS - time.perf_counter()) % TICK_SECONDS
            self._flush_in(until_tick if len(self.rooms) >= BUSY_ROOMS else BATCH_SECONDS)

    def send_request(self, request: mail.Request) -> None:
        self._requests.append(request)
        if self._flush_timer is None:
            self._flush_in(BATCH_SECONDS)

    def _flush_in(self, delay: float) -> None:
        self._flush_timer = asyncio.get_running_loop().call_later(delay, self.flush)

    def flush(self) -> None:
        if self._flush_timer is not None:
            self._flush_timer.cancel()
        self._post.send(self.worker, mail.encode(mail.ToWorker(self._post.channel, self._inputs, self._requests)))
        self._inputs, self._requests, self._flush_timer, self._sent_lately = [], [], None, True

    def take(self, batch: mail.ToRelay) -> None:
        self._silent_sweeps = 0
        self._learn_ticks(time.perf_counter() - batch.since_tick)
        if self._expected not in (None, (batch.session, batch.sequence)):
            for room in list(self.rooms.values()):
                room.attach_all()
        self._expected = (batch.session, batch.sequence + 1)
        self._set_stalled(batch.stalled)
        rooms = self.rooms
        for update in batch.updates:
            if (found := rooms.get(update.code)) is not None:
                try:
                    found.take(update)
                except Exception:
                    logger.exception("The news of room %s could not be passed on", update.code)
            else:
                for reply in update.replies or ():
                    self.disown(update.code, reply)

    def disown(self, code: str, reply: mail.AnyReply) -> None:
        """A reply has come for a member that is gone. A repeated attach can cross its eviction and let it in again."""
        if isinstance(reply, mail.Attached):
            self.send_request(mail.Request(reply.member, code, 0, mail.Detach()))

    def _learn_ticks(self, ticked_at: float) -> None:
        """A batch can be held up but never early, so an earlier estimate is taken at once and a later one slowly."""
        later_by = (ticked_at - self._ticked_at + TICK_SECONDS / 2) % TICK_SECONDS - TICK_SECONDS / 2
        self._ticked_at += later_by if later_by < 0 else later_by / 10

    def sweep(self) -> None:
        if not self._sent_lately and self._flush_timer is None:
            self.flush()
        self._sent_lately = False
        self._silent_sweeps += 1
        if self._silent_sweeps > SWEEPS_UNTIL_WORKER_IS_SILENT:
            self._set_stalled(True)
        for room in list(self.rooms.values()):
            room.all_heard_lately = False
            for member in list(room.members.values()):
                member.sweep()

    def _set_stalled(self, stalled: bool) -> None:
        if stalled != self.stalled:
            self.stalled = stalled
            for room in list(self.rooms.values()):
                room.tell_stalled(stalled)


class Relay:
    def __init__(self, *, sweeping: bool = True) -> None:
        """Without `sweeping`, time moves only when `sweep` is called."""
        self.sockets: set[ArcadeSocket] = set()
        self.rooms: dict[str, RemoteRoom] = {}
        self.post = Post(self._on_mail)
        self.tasks = Tasks()
        self._links: dict[str, WorkerLink] = {}
        self._sockets_by_address: Counter[str] = Counter()
        self._gauge = LoadGauge()
        self._member_ids = count(1)
        self._sweeps = 0
        self._lately_gone: set[int] = set()
        self._to_relocate: set[str] = set()
        self._relocating = False
        self._opening = self.tasks.spawn(self.post.open())
        if sweeping:
            self.tasks.spawn(self._sweep_on_time())
        _relays[asyncio.get_running_loop()] = self

    async def ready(self) -> None:
        await asyncio.shield(self._opening)

    async def stop(self) -> None:
        self.flush()
        await self.tasks.stop()
        await self.post.close()

    def flush(self) -> None:
        for link in self._links.values():
            link.flush()

    def enter(self, socket: RoomSocket, address: RoomAddress, attach: mail.Attach) -> Membership:
        room = self.rooms.get(address.code)
        if room is None:
            room = self.rooms[address.code] = RemoteRoom(self, address.code, self._link_to(address.worker))
            room.link.rooms[room.code] = room
        member = Membership(next(self._member_ids), room, socket, attach)
        room.members[member.id] = member
        member.attach()
        return member

    def add_socket(self, socket: ArcadeSocket) -> bool:
        """False if its address has all the sockets that it may."""
        if socket.address and self._sockets_by_address[socket.address] >= limits.SOCKETS_PER_ADDRESS:
            return False
        self.sockets.add(socket)
        self._sockets_by_address[socket.address] += 1
        return True

    def remove_socket(self, socket: ArcadeSocket) -> None:
        if socket not in self.sockets:
            return
        self.sockets.remove(socket)
        self._sockets_by_address[socket.address] -= 1
        if not self._sockets_by_address[socket.address]:
            del self._sockets_by_address[socket.address]
        if socket.player_id is not None:
            self._lately_gone.add(socket.player_id)

    def relocate(self, room: RemoteRoom) -> None:
        """Ask the database which worker runs this room now."""
        self._to_relocate.add(room.code)
        if not self._relocating:
            self._relocating = True
            self.tasks.spawn(self._relocate())

    def sweep(self) -> None:
        self._sweeps += 1
        for socket in list(self.sockets):
            socket.sweep()
        for link in list(self._links.values()):
            if not link.rooms:
                del self._links[link.worker]
                continue
            link.sweep()
            if link.stalled:
                for room in link.rooms.values():
                    self.relocate(room)
        if self._sweeps % SWEEPS_PER_CLUSTER_MARK == 0:
            self.tasks.spawn(self._mark_presence())

    def _link_to(self, worker: str) -> WorkerLink:
        if worker not in self._links:
            self._links[worker] = WorkerLink(self.post, worker)
        return self._links[worker]

    def _on_mail(self, body: bytes) -> None:
        batch = mail.decode_to_relay(body)
        if link := self._links.get(batch.worker):
            link.take(batch)

    async def _sweep_on_time(self) -> None:
        await self.ready()
        while True:
            await asyncio.sleep(mail.BEAT_SECONDS)
            limits.process_is_full = self._gauge.is_full(len(self.rooms))
            try:
                self.sweep()
            except Exception:
                logger.exception("A sweep of the sockets failed")

    async def _relocate(self) -> None:
        try:
            while self._to_relocate:
                codes, self._to_relocate = list(self._to_relocate), set()
                workers = await database_sync_to_async(locate_all)(codes)
                closed = [code for code in codes if code not in workers]
                notices = await database_sync_to_async(closing_notices)(closed) if closed else {}
                for code in codes:
                    if room := self.rooms.get(code):
                        self._move(room, workers.get(code), notices.get(code, ""))
        except DatabaseError:
            # The next sweep asks again.
            self._to_relocate.clear()
            await database_sync_to_async(drop_dead_connections)()
        finally:
            self._relocating = False

    def _move(self, room: RemoteRoom, worker: str | None, notice: str) -> None:
        if worker is None:
            for member in list(room.members.values()):
                member.evict(room_finished(notice))
        elif worker != room.link.worker:
            old, new = room.link, self._link_to(worker)
            room.link, new.rooms[room.code] = new, old.rooms.pop(room.code)
            room.attach_all()
            if old.stalled != new.stalled:
                room.tell_stalled(new.stalled)

    async def _mark_presence(self) -> None:
        try:
            await database_sync_to_async(drop_dead_connections)()
            await database_sync_to_async(Cluster.mark_running)()
            if self._sweeps % SWEEPS_PER_PRESENCE_MARK == 0:
                present = {socket.player_id for socket in self.sockets if socket.player_id is not None}
                seen, self._lately_gone = present | self._lately_gone, set()
                await database_sync_to_async(mark_seen)(seen)
        except DatabaseError as error:
            logger.warning("The database does not answer: %r", error)


_relays: WeakKeyDictionary[asyncio.AbstractEventLoop, Relay] = WeakKeyDictionary()


def get_relay() -> Relay:
    """This event loop's relay, started on first use."""
    return _relays.get(asyncio.get_running_loop()) or Relay()
