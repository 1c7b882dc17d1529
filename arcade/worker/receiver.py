"""Takes the web processes' inputs, requests and orders to the room or party that they are for."""

from collections import defaultdict

from msgspec import json

from arcade.messaging import messages
from arcade.messaging.endpoint import Endpoint
from arcade.worker.links import Attachment, Link
from arcade.worker.running import Running
from arcade.worker.scheduler import Scheduler
from games import Refused
from games.actions import Action, Command
from games.room.clock import NOT_PLAYING, receive_input

BEATS_UNTIL_RELAY_IS_GONE = 6


class Receiver:
    def __init__(self, endpoint: Endpoint, scheduler: Scheduler) -> None:
        self.scheduler = scheduler
        self.awaiting_load: defaultdict[str, list[tuple[Link, messages.Request]]] = defaultdict(list)
        """By code, attaches to what may be this worker's but has yet to be read from the database."""
        self._endpoint = endpoint
        self._arrived: list[tuple[Link, messages.ToWorker]] = []

    def receive(self, batch: messages.ToWorker) -> None:
        scheduler = self.scheduler
        link = scheduler.links.get(batch.relay)
        if link is None:
            link = scheduler.links[batch.relay] = Link(batch.relay, self._endpoint)
        link.quiet_beats = 0
        if not link.follows_on(batch):
            link.flush(scheduler.since_tick, inputs_lost=True)
        elif batch.inputs:
            link.received = batch.number
            self._arrived.append((link, batch))
        if not (batch.requests or batch.orders):
            return
        self.queue_inputs()
        for request in batch.requests:
            self._handle(link, request)
        for order in batch.orders:
            if (running := scheduler.find(order.code)) and not running.is_done:
                with scheduler.changing(running):
                    running.obey(order)
        scheduler.flush()

    def queue_inputs(self) -> None:
        """It is left until the tick, which then finds the rooms in the CPU's cache, or until something else happens."""
        arrived, self._arrived = self._arrived, []
        for link, batch in arrived:
            self._queue_inputs(link, batch)

    def _queue_inputs(self, link: Link, batch: messages.ToWorker) -> None:
        now, rooms, given_input = self.scheduler.now, self.scheduler.rooms, self.scheduler.given_input
        attachments, longest_wait = link.attachments, 1
        for attachment_id, number, tick, encoded, predicted in messages.decode_inputs(batch.inputs):
            attachment = attachments.get(attachment_id)
            if attachment is not None and attachment.seat is not None:
                running = rooms[attachment.room]
                room_now = now - running.offset
                wait = receive_input(running.room, room_now, attachment.seat, number, tick, encoded, predicted)
                due = running.input_due = now + wait
                given_input[due].append(running)
                if wait > longest_wait:
                    longest_wait = wait
        link.note_queued(batch.number, now + longest_wait)

    def _handle(self, link: Link, request: messages.Request) -> None:
        body, attachment = request.body, link.attachments.get(request.attachment)
        running = self.scheduler.find(attachment.code if attachment else request.code)
        if isinstance(body, messages.Attach):
            self._attach(link, request, body, running)
        elif attachment is None or running is None:
            if isinstance(body, messages.Detach):
                link.reply(request.code, messages.Answered(request.attachment, request.number))
        else:
            # Its answer has to wait for the save of the room that a command changes.
            running = self.scheduler.rooms.get(attachment.room, running) if isinstance(body, Command) else running
            with self.scheduler.changing(running):
                if isinstance(body, messages.Detach):
                    running.detach(attachment, by_our_fault=body.by_our_fault)
                elif request.number > attachment.last_request:
                    attachment.last_request = request.number
                    self._perform(running, attachment, body)
                running.reply(attachment, messages.Answered(attachment.id, request.number))

    def _attach(self, link: Link, request: messages.Request, attach: messages.Attach, running: Running | None) -> None:
        attachment = link.attachments.get(request.attachment)
        if attachment and request.number <= attachment.attach_number:
            # The answer is on its way, and more of them would only slow a worker that is behind. If it is lost, the
            # relay sees the gap and attaches under a new number.
            return
        if running is None or running.is_done:
            self.awaiting_load[request.code].append((link, request))
            self.scheduler.wake_saver()
            return
        attachment = attachment or Attachment(link, request, attach)
        attachment.attach, attachment.attach_number = attach, request.number
        with self.scheduler.changing(running):
            try:
                running.attach(attachment)
            except Refused as refusal:
                running.evict(attachment, refusal.sentence)

    def _perform(self, running: Running, attachment: Attachment, body: messages.Say | Action) -> None:
        try:
            if isinstance(body, messages.Say):
                for_players = running.check_chat(attachment, body.said)
                said = {"code": running.code, "for_players": for_players, "said": json.encode(body.said)}
                said["hidden_from"] = running.hidden_from(body.said)
                self._endpoint.send_to_group(messages.group_of(running.code), {"type": "room.said", **said})
            elif isinstance(body, Command) and not attachment.room:
                raise Refused.of(NOT_PLAYING)
            else:
                running.perform(attachment, body)
        except Refused as refusal:
            running.reply(attachment, messages.Declined(attachment.id, refusal.sentence))

    def announce_takeover(self, code: str) -> None:
        """Its sockets' relays would otherwise look for the new worker only at their next sweep."""
        self._endpoint.send_to_group(messages.group_of(code), {"type": "room.moved", "code": code})

    def answer_waiting(self, codes: list[str]) -> None:
        """The database has been asked for these, so whichever is not here now is somebody else's."""
        for code in codes:
            running = self.scheduler.find(code)
            for link, request in self.awaiting_load.pop(code, ()):
                if self.scheduler.links.get(link.relay) is not link:
                    continue
                if running and not running.is_done:
                    self._handle(link, request)
                else:
                    link.reply(code, messages.Elsewhere(request.attachment))

    def beat(self, *, stalled: bool) -> None:
        """Twice a second: show each web process that this worker lives, and notice one that does not."""
        scheduler = self.scheduler
        for link in list(scheduler.links.values()):
            if stalled or not link.sent_lately:
                link.flush(scheduler.since_tick, stalled=stalled)
            link.sent_lately = False
            link.quiet_beats += not stalled
            if link.quiet_beats > BEATS_UNTIL_RELAY_IS_GONE:
                self.lose(link.relay)
        if not stalled:
            # Counting spectators here, not as each arrives, keeps a crowd from costing a status each to all the others.
            for running in [each for each in scheduler.rooms.values() if each.audience_changed]:
                with scheduler.changing(running):
                    running.count_watchers()
            scheduler.flush()

    def lose(self, relay: str) -> None:
        """A web process is gone, which is no fault of its players."""
        scheduler = self.scheduler
        link = scheduler.links.pop(relay, None)
        for attachment in list(link.attachments.values()) if link else ():
            if running := scheduler.find(attachment.code):
                with scheduler.changing(running):
                    running.detach(attachment, by_our_fault=True)
        scheduler.flush()

    def suspend(self) -> None:
        """After a stall: pause every match, and have every web process attach its sockets again."""
        scheduler = self.scheduler
        scheduler.links = {}
        for running in (*scheduler.parties.values(), *scheduler.rooms.values()):
            with scheduler.changing(running):
                for attachment in list(running.attachments):
                    running.forget(attachment)
                running.suspend()
        scheduler.flush()
