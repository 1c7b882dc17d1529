"""A consumer that can look for a quick match.

Its client hears of a room only once both players are in it. If the opponent never comes, the search just goes on.
"""

import asyncio
import secrets
import time

from arcade.matchmaking.matchmaker import Search, get_matchmaker
from arcade.messaging import messages
from arcade.operations import metrics
from arcade.sockets.base import sweeps
from arcade.sockets.room_socket import RoomSocket, decode_status
from games import Refused
from games.actions import Leave
from games.contract import AnyGame
from games.roster.state import Visitor
from lobby.rooms import Address
from lobby.tickets import Application

OPPONENT_PATIENCE = sweeps(4)
"""How long to wait for somebody whose ticket has gone: the news that they have arrived may be on its way."""


class QueueSocket(RoomSocket):
    """While `search` is set, a subclass says nothing in `on_moved`, and puts each frame in `early_frame`."""

    def __init__(self) -> None:
        super().__init__()
        self.search: Search | None = None
        self.early_frame = b""
        self._searching_since = 0.0
        self._entering: asyncio.Task[None] | None = None
        self._sweeps_alone: int | None = None

    def visitor(self) -> Visitor:
        raise NotImplementedError

    def on_queued(self, game: AnyGame) -> None:
        """The ticket is in the database."""

    def on_unqueued(self, game: AnyGame, reason: Refused) -> None:
        """The search has ended without a match."""

    async def start_search(self, game: AnyGame) -> None:
        """Asking again for the same game keeps the place in the queue."""
        if self.search and self.search.application.game is game:
            if self.search.issued:
                self.on_queued(game)
            return
        await self.stop_search()
        await self.exit_room()
        if not self.gone:
            visitor = self.visitor()
            application = Application(secrets.token_hex(16), visitor.player, visitor.name, game, not visitor.can_return)
            self.search, self._searching_since = Search(self, application), time.monotonic()
            get_matchmaker(self.relay).add(self.search)

    async def stop_search(self) -> None:
        """Call it before entering or leaving any room: the search may be on its way into one."""
        self.end_search(Refused("You have left the queue.", "left"))
        if self._entering:
            await asyncio.wait([self._entering])
            self._entering = None

    def end_search(self, reason: Refused) -> None:
        if search := self.search:
            self._hand_in(search)
            self.leave_room()
            self.on_unqueued(search.application.game, reason)

    def leave_room(self) -> None:
        """Give up the seat at once. The room's group is left with the next room, or with the socket."""
        self._sweeps_alone, self.early_frame = None, b""
        if self.attachment:
            self.attachment.request(Leave())
        self._detach()

    def go_to(self, address: Address) -> None:
        assert self.search
        self._entering = self.relay.tasks.spawn(self._enter_for(self.search, address))

    async def _enter_for(self, search: Search, address: Address) -> None:
        await self.enter(address, messages.Attach(self.visitor(), seated=True))
        if self.search is not search:
            self.leave_room()

    def take_status(self, encoded: bytes, *, in_match: bool) -> None:
        if self.search is None:
            super().take_status(encoded, in_match=in_match)
            return
        status = decode_status(encoded)
        seats = [seat for seat in status.seats if seat]
        if len(seats) < 2 or status.result:
            self._search_on()
        # A match is paused only after both have been in, so the other player may have been told of it.
        elif status.phase != "paused" and not all(seat.connected for seat in seats):
            self._sweeps_alone = self._sweeps_alone or 0
        elif status.phase == "loading":
            self._sweeps_alone = None
        else:
            assert self.attachment is not None
            frame = self.early_frame
            metrics.QUEUE_WAIT.labels(status.game).observe(time.monotonic() - self._searching_since)
            self._hand_in(self.search)
            self.attachment.link.outlets[self.attachment.id] = self.frame_outlet
            self.on_moved("")
            super().take_status(encoded, in_match=in_match)
            if frame:
                self.on_frame(frame)

    def take_eviction(self, code: str, reason: Refused, *, was_in: bool) -> None:
        if self.search is None:
            super().take_eviction(code, reason, was_in=was_in)
            return
        self.attachment = None
        if reason.code == "replaced":
            self.end_search(reason)
        else:
            self._search_on()

    def sweep(self) -> None:
        super().sweep()
        if self.search and self._sweeps_alone is not None:
            self._sweeps_alone = 0 if self.search.opponent_expected else self._sweeps_alone + 1
            if self._sweeps_alone > OPPONENT_PATIENCE:
                self._search_on()

    def depart(self) -> None:
        self.end_search(Refused("The connection is lost.", "left"))
        super().depart()

    async def clean_up(self) -> None:
        await self.stop_search()
        await super().clean_up()

    def _search_on(self) -> None:
        self.leave_room()
        if self.search:
            get_matchmaker(self.relay).put_back(self.search)

    def _hand_in(self, search: Search) -> None:
        self.search, self._sweeps_alone, self.early_frame = None, None, b""
        get_matchmaker(self.relay).withdraw(search)
