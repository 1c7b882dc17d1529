"""One room in a worker: who is in it, and what they are to be told."""

from contextlib import suppress

from msgspec.structs import replace

from arcade.messaging import messages
from arcade.worker.journal import Journal
from arcade.worker.links import Attachment, Link
from arcade.worker.readers import EVERY_SEAT, Readers
from arcade.worker.replay import ReplayBuffer
from arcade.worker.running import News, Running
from games import Match
from games.actions import Action
from games.patches import Published
from games.room import frames, phases, seating
from games.room.actions import perform_once
from games.room.clock import advance
from games.room.state import IN_MATCH, Result, Room, save
from games.room.status import describe
from games.sentence import Sentence
from lobby.records import FinishedMatch
from lobby.rooms import seated_players

MOST_SEATS_SENT_WHOLE = 60
"""A larger room sends what has changed in its status, as a party's does, or filling it would cost a gigabyte."""


class RunningRoom(Running):
    """By itself this is a party's room, into which the party moves its sockets."""

    def __init__(self, room: Room, offset: int, replay: bytes = b"") -> None:
        super().__init__(room.code, room.roster, offset)
        self.room = room
        self.finished: list[FinishedMatch] = []
        self.replay = ReplayBuffer(replay)
        self.loading = False
        self.has_row = True
        self.saved_listing: object = None
        self.saved_players = seated_players(room)
        self.audience_changed = False
        self._watchers_changed = False
        self._told_party: object = None
        self._readers = Readers()
        self._seated: dict[int, Attachment] = {}
        """By member."""
        self._arrivals: dict[Attachment, messages.Placed] = {}
        self._published = Published() if room.party else None
        self._shown_event = room.match.last_event if room.match else 0
        self._shown_scores = list(room.match.scores) if room.match else []
        self._shown_watchers = 0
        self._frames_are_plain = room.game.shares_frames and not room.game.has_replay_view
        self._journal = Journal(room)
        # The stored replay may end before the saved room does, so its next frame has the feeds whole.
        for feed in room.match.feeds.values() if room.match else ():
            feed.changed_from = 0

    @property
    def wake(self) -> int:
        return self.room.wake

    @property
    def is_done(self) -> bool:
        return self.room.phase == "closed"

    def advance(self, now: int) -> None:
        advance(self.room, now)

    def suspend(self) -> None:
        phases.suspend(self.room)

    def abort(self, reason: Sentence | None = None) -> None:
        """Close the room without its rules, whatever they have left in it."""
        room = self.room
        reason = reason or Sentence(
            "Something went wrong in %(game)s, so this room has closed. Sorry.", {"game": room.game.title}, "failed"
        )
        try:
            phases.close(room, reason, "interrupted")
            save(replace(room, match=None, state=None, provider_memo=None)), frames.encode(room.result)
        except Exception:
            room.phase = "over"
            room.participants = [replace(participant, score=0) for participant in room.participants]
            match_id = phases.match_id(room, room.match_number)
            room.result = room.unrecorded = Result(match_id, "interrupted", [], 0, room.participants, {})
            phases.close(room, reason)
        # The rules may still be able to report what was played. If not, the bare result is taken later.
        with suppress(Exception):
            self._take_result()
        room.match = room.state = room.provider_memo = None

    def _take_result(self) -> None:
        if result := self.room.unrecorded:
            finished = FinishedMatch.of(self.room, result, b"")
            self.finished.append(replace(finished, replay=self.replay.finish()))
            self.room.unrecorded = None

    def admit(self, attachment: Attachment, role: messages.Role, member: int | None = None) -> None:
        """From now on it gets this room's news. A player's seat is theirs already."""
        attachment.room, attachment.role, attachment.member, attachment.last_gist = self.code, role, member, None
        if member is not None:
            self._seated[member], attachment.seat = attachment, self.room.seat_of_member(member)
        self.audience_changed |= attachment not in self._readers.attachments
        self._readers.add(attachment)
        if role == "screen":
            seating.set_screen(self.room, present=True)
        self._arrivals[attachment] = attachment.placed()

    def let_go(self, attachment: Attachment) -> None:
        """It gets no more news. The room is not told."""
        if attachment not in self._readers.attachments:
            return
        self._readers.remove(attachment)
        self.audience_changed = True
        self._arrivals.pop(attachment, None)
        if attachment.member is not None and self._seated.get(attachment.member) is attachment:
            del self._seated[attachment.member]
        attachment.room, attachment.role, attachment.member, attachment.seat = "", "spectator", None, None

    def drop(self, attachment: Attachment, *, by_our_fault: bool = False) -> None:
        """It has gone, and the room holds its seat or waits for its screen."""
        role, member = attachment.role, attachment.member
        self.let_go(attachment)
        if self.room.phase == "closed":
            return
        if member is not None:
            seating.drop(self.room, member, by_our_fault=by_our_fault)
        elif role == "screen":
            seating.set_screen(self.room, present=any(other.role == "screen" for other in self._readers.attachments))

    def count_watchers(self) -> None:
        """Have the next news say how many watch, if that has changed."""
        self.audience_changed, self._watchers_changed = False, self.watchers != self._shown_watchers

    def concerns_party(self) -> bool:
        """Whether a match has begun or ended, or a seat has changed hands, since this was last asked."""
        phase = "playing" if self.room.phase in IN_MATCH else self.room.phase
        told, self._told_party = self._told_party, (phase, [seat and seat.member for seat in self.room.seats])
        return told != self._told_party

    def perform(self, attachment: Attachment, action: Action) -> None:
        mark = f"{attachment.link.relay} {attachment.id} {attachment.last_request}"
        perform_once(self.room, attachment.player, action, mark, seated=attachment.seat is not None)

    def obey(self, order: messages.AnyOrder) -> None:
        if isinstance(order, messages.CloseRoom):
            phases.close(self.room, order.reason, "interrupted")
        elif isinstance(order, messages.Expel) and (index := self.room.seat_of(order.player)) is not None:
            phases.vacate(self.room, index)
            phases.settle(self.room)

    @property
    def watchers(self) -> int:
        return max(0, len(self._readers.attachments) - len(self._seated) - self.room.has_screen)

    def send_plain_news(self) -> bool:
        """The short way for what most ticks bring: nothing, or frames that need no save. False if there is more."""
        room, match = self.room, self.room.match
        if room.status_changed or room.refusals:
            return False
        if match is None or not match.changed:
            return True
        if match.last_event != self._shown_event or match.scores != self._shown_scores:
            return False
        if self.held or room.phase != "playing":
            return False
        if not self._frames_are_plain:
            for link, addressed in self._take_frames(match):
                link.frames.append(addressed)
            return True
        match.changed = False
        frame = frames.encode(frames.public_frame(room, match, match.last_event))
        self.replay.add(frame)
        for link, ids in self._readers[room.change_known_to]:
            link.frames.append((ids, frame))
        return True

    def _take_frames(self, match: Match) -> list[tuple[Link, messages.AddressedFrame]]:
        public, encoded = self._take_public_frame(match)
        if self.room.game.shares_frames and match.last_event == self._shown_event:
            return [(link, (ids, encoded)) for link, ids in self._readers[None]]
        for_seats = frames.FramesForSeats(self.room, match, public, self._shown_event)
        own = [each for each in self._seated.values() if each.seat is not None and for_seats.differs_for(each.seat)]
        others = self._readers.all_but(own) if self.room.game.shares_frames else self._readers[EVERY_SEAT]
        addressed: list[tuple[Link, messages.AddressedFrame]] = [(link, (ids, encoded)) for link, ids in others]
        for each in own:
            assert each.seat is not None
            each.last_gist, frame = for_seats.frame_if_new(each.seat, each.attach.wishes, each.last_gist)
            if frame:
                addressed.append((each.link, ((each.id,), frames.encode(frame))))
        return addressed

    def _take_public_frame(self, match: Match) -> tuple[frames.Frame, bytes]:
        match.changed = False
        public = frames.public_frame(self.room, match, self._shown_event)
        if match.feeds:
            public.feeds = frames.take_feed_changes(match)
            for name in public.feeds or ():
                if match.feeds[name].erased:
                    match.feeds[name].erased = False
                    self.replay.erase_feed(name)
        encoded = frames.encode(public)
        if self.room.phase != "over" or self.room.unrecorded:
            game, state = self.room.game, self.room.state
            is_shown_whole = not game.has_replay_view
            self.replay.add(
                encoded if is_shown_whole else frames.encode(replace(public, state=game.replay_view(state, match)))
            )
        return public, encoded

    def collect(self) -> News:
        room, match = self.room, self.room.match
        must_be_saved = room.status_changed
        if room.status_changed:
            room.status_changed = False
            self._journal.note()
            self._follow_seats()
        status, whole_status = self._statuses(changed=must_be_saved or self._watchers_changed)

        addressed = None
        if match is not None and match.changed:
            addressed = self._take_frames(match)
            if match.last_event > self._shown_event or match.scores != self._shown_scores:
                must_be_saved = True
                self._shown_scores = list(match.scores)
                self._shown_event = match.last_event
                match.forget_old_events()
        self._take_result()

        links = () if addressed is None and not status else (link for link, _ in self._readers[None])
        in_match = room.phase in IN_MATCH
        updates = {link: messages.Update(room.code, self._shown_event, [], status, in_match) for link in links}
        for link, frame in addressed or ():
            updates[link].frames.append(frame)
        self._reply_to_refusals_and_arrivals(whole_status)
        self._add_replies(updates, self._shown_event)
        return News(must_be_saved, updates)

    def _follow_seats(self) -> None:
        """Seats move up when a match begins, and can be lost."""
        self._readers.clear()
        indices = {seat.member: index for index, seat in self.room.occupied()}
        for member, attachment in self._seated.items():
            attachment.seat = indices.get(member)

    def _statuses(self, *, changed: bool) -> tuple[bytes, bytes]:
        """For those who were here, and for those who have just come."""
        if changed:
            self._shown_watchers, self._watchers_changed = self.watchers, False
        elif not self._arrivals:
            return b"", b""
        if self._published is None:
            described = describe(self.room, self.watchers)
            if changed and len(self.room.seats) > MOST_SEATS_SENT_WHOLE:
                self._published = Published()
                self._published.update(described)
            whole = frames.encode(described)
            return whole if changed else b"", whole
        patch = self._published.update(describe(self.room, self._shown_watchers))
        return patch, self._published.whole() if self._arrivals else b""

    def _reply_to_refusals_and_arrivals(self, status: bytes) -> None:
        room = self.room
        for refusal in room.refusals:
            seat = room.seats[refusal.seat] if refusal.seat < len(room.seats) else None
            if seat and (attachment := self._seated.get(seat.member or 0)):
                self.reply(attachment, messages.Declined(attachment.id, refusal.reason, refusal.number))
        room.refusals.clear()
        snapshots: dict[int, frames.FramesForSeats] = {}
        for attachment, placed in self._arrivals.items():
            seat = None if attachment.seat is None else room.seats[attachment.seat]
            placed.last_input, placed.last_event = seat.received if seat else 0, self._shown_event
            placed.in_match, placed.status = room.phase in IN_MATCH, status
            placed.frame = self._snapshot(attachment, snapshots)
            self.reply(attachment, placed)
        self._arrivals.clear()

    def _snapshot(self, attachment: Attachment, made: dict[int, frames.FramesForSeats]) -> bytes:
        """The present frame, with the events that a returning socket has missed. Those who come together share work."""
        room, match, attach = self.room, self.room.match, attachment.attach
        seen, attach.seen = attach.seen if attach.room == room.code or not room.party else None, None
        if match is None or (room.phase in ("waiting", "loading") and not room.result):
            return b""
        after = match.last_event if seen is None else seen
        if after not in made:
            made[after] = frames.FramesForSeats(room, match, frames.whole_frame(room, match, after), after)
        seat = attachment.seat
        return frames.encode(made[after].public if seat is None else made[after].frame(seat, attach.wishes))
