"""/ws/play/: the protocol of our own page."""

from contextlib import suppress
from io import BytesIO
from typing import Any

from channels.db import database_sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from msgspec import DecodeError, structs

from arcade.access import identity
from arcade.matchmaking.queue_socket import QueueSocket
from arcade.messaging import messages
from arcade.relay.attachment import Attachment
from arcade.relay.listener import Outlet
from arcade.sockets import wire
from arcade.sockets.base import Close, sweeps
from arcade.sockets.play_intake import PlayIntake
from games import Refused
from games.actions import Action, Configure, Dress, Leave, Plan, Play
from games.contract import AnyGame
from games.party.rooms import MOVED_ON
from games.registry import find_game
from games.room.frames import NO_WISHES, Wishes
from games.room.seating import add_bot
from games.roster.chat import Said, chat_line
from games.roster.state import Visitor
from lobby.directory import locate
from lobby.discovery import network_of, offered_room
from lobby.models.name import is_approved
from lobby.parties import open_party
from lobby.party_games import checked_plan, checked_play
from lobby.rooms import Address, check_options, draft_room, note_return, open_room
from lobby.switches import check_switched_on
from lobby.tickets import check_game

SILENCE_IN_PLAY = sweeps(3)
SILENCE_OTHERWISE = sweeps(20)
SILENCE_IF_PATIENT = sweeps(60)
HEARTBEAT_IN_PLAY = sweeps(1)
HEARTBEAT_OTHERWISE = sweeps(5)
CHAT_BURST = 6
CHAT_PER_SWEEP = 1 / sweeps(1)

_CARRY_OPTIONS = wire.Create | Configure | Play | Plan


class PlayConsumer(QueueSocket):
    def __init__(self) -> None:
        super().__init__()
        self.intake: PlayIntake = PlayIntake(self)
        self.silence_limit = SILENCE_OTHERWISE
        self._tab = ""
        self._avatar = 0
        self._takes_lessons = False
        self._game = ""
        """Of the plain room that it has entered."""
        self._is_staff = False
        self._approved_name: str | None = None
        self._in_play = False
        self._patient = False
        self._wishes = NO_WISHES
        self._quiet_sweeps = 0
        self._chat_allowance = float(CHAT_BURST)

    async def opened(self) -> None:
        self.intake.short_cut = self._direct

    def seated_attachment(self) -> Attachment:
        if self.attachment is None or not self.attachment.is_seated or self.search:
            raise Refused("Take a seat in a room before you send inputs.", "not_seated")
        return self.attachment

    def size_limit(self, data: bytes) -> int:
        with suppress(DecodeError, RecursionError, UnicodeDecodeError):
            if isinstance(wire.decode(data), _CARRY_OPTIONS):
                return wire.OPTIONS_LIMIT
        return wire.MESSAGE_LIMIT

    async def handle(self, data: bytes) -> None:
        message = wire.decode(data)
        if isinstance(message, wire.Hello):
            await self._hello(message)
            return
        if self.player_id is None:
            raise Refused('Say hello first: {"type": "hello", "version": 1, "name": "…"}.', "hello_needed")
        match message:
            case wire.Create():
                address = await database_sync_to_async(self._open_room)(message)
                await self._go_in(address, messages.Attach(self.visitor()))
            case wire.OpenParty():
                address = await database_sync_to_async(self._open_party)()
                await self._go_in(address, messages.Attach(self.visitor()))
            case wire.Join():
                address = await database_sync_to_async(self._find_room)(message)
                seated = None if message.role is None else message.role == "player"
                visitor = self.visitor(resuming=message.resume)
                await self._go_in(address, messages.Attach(visitor, seated, message.seen, message.room))
            case wire.Ask():
                address = await database_sync_to_async(self._find_offered_room)(message)
                await self._go_in(address, messages.Attach(self.visitor(), asks=True))
            case wire.Queue():
                await self.start_search(await database_sync_to_async(self._game_to_queue_for)(message))
            case Leave() if self.search:
                await self.stop_search()
            case wire.Exit():
                await self.stop_search()
                await self.exit_room()
                self._expect_heartbeats(in_play=False)
            case wire.View():
                self._wishes = structs.replace(self._wishes, public_view=message.public)
                if self.attachment:
                    self.attachment.wish(self._wishes)
            case wire.Chat() | wire.React():
                self._say(message)
            case Dress():
                self._avatar = message.avatar
                self._request(message)
            case _ if isinstance(message, Action):
                self._request(await self._checked(message))

    async def _hello(self, hello: wire.Hello) -> None:
        if hello.version != wire.PROTOCOL_VERSION or hello.build not in (None, settings.ARCADE_BUILD):
            outdated = Refused(
                "This server has been updated. Reload, or speak version %(version)s.",
                "outdated",
                version=wire.PROTOCOL_VERSION,
            )
            self.dismiss(outdated, Close.OUTDATED)
            return
        if self.player_id is not None:
            raise Refused("You have said hello already.", "hello_repeated")
        player, token = await database_sync_to_async(identity.identify)(dict(self.scope), hello.name, hello.token)
        self.player_id, self.name, self._is_staff = player.pk, player.name or "", player.is_staff
        self.password_set = player.password_set
        self._tab, self._avatar = hello.tab or self.socket_id, hello.avatar
        self._takes_lessons = hello.lessons
        self._patient, self._wishes = hello.patient, Wishes(own_ack=hello.own_ack)
        self._expect_heartbeats(in_play=False)
        self.send_message(wire.Welcome(player.pk, self.name, token))

    def _reread_player(self) -> None:
        assert self.player_id is not None
        player = identity.reread(self.player_id)
        self.name, self._is_staff = player.name or "", player.is_staff
        self._approved_name = self.name if is_approved(self.name) else None

    def visitor(self, *, resuming: bool = False) -> Visitor:
        assert self.player_id is not None
        approved = self.name == self._approved_name
        return Visitor(
            self.player_id,
            self.name,
            self._tab,
            resuming,
            approved=approved,
            avatar=self._avatar,
            takes_lessons=self._takes_lessons,
        )

    def _open_room(self, create: wire.Create) -> Address:
        game = find_game(create.game)
        check_switched_on(game)
        self._reread_player()
        if not (self.name or game.shared_screen):
            raise _name_needed()
        with self._in_own_language():
            room = draft_room(game, self.visitor(), create.options, staff=self._is_staff)
        room.public = create.public
        if create.bot:
            add_bot(room, create.bot)
        return open_room(room, network=network_of(dict(self.scope)) if game.shared_screen else "")

    def _find_room(self, join: wire.Join) -> Address:
        address = locate(join.code, self.player_id)
        self._reread_player()
        if address.game and join.role != "spectator" and not join.resume:
            note_return(address.code, self.visitor().player)
        return address

    def _open_party(self) -> Address:
        self._reread_player()
        return open_party(self.visitor().player)

    def _find_offered_room(self, ask: wire.Ask) -> Address:
        self._reread_player()
        return offered_room(network_of(dict(self.scope)), ask.screen)

    async def _go_in(self, address: Address, attach: messages.Attach) -> None:
        await self.stop_search()
        self._game, attach.wishes = address.game, self._wishes
        await self.enter(address, attach)

    def _game_to_queue_for(self, queue: wire.Queue) -> AnyGame:
        game = find_game(queue.game)
        check_switched_on(game)
        check_game(game)
        self._reread_player()
        if not self.name:
            raise _name_needed()
        return game

    async def _checked(self, action: Action) -> Action:
        """Which options somebody may choose takes the database to tell, and the worker never waits for that."""
        if isinstance(action, Play | Plan):
            return await database_sync_to_async(self._checked_for_party)(action)
        if isinstance(action, Configure) and action.options is not None and self.attachment and self._game:
            await database_sync_to_async(check_options)(
                find_game(self._game), action.options, staff=self._is_staff, player=self.player_id
            )
        return action

    def _in_own_language(self) -> translation.override:
        """Quizzes and words that the host has not picked are in the host's language."""
        request = ASGIRequest({**self.scope, "method": "GET"}, BytesIO())
        return translation.override(translation.get_language_from_request(request))

    def _checked_for_party(self, action: Play | Plan) -> Action:
        with self._in_own_language():
            if isinstance(action, Play):
                return checked_play(action, staff=self._is_staff, player=self.player_id)
            return checked_plan(action, staff=self._is_staff, player=self.player_id)

    def _request(self, body: Action | messages.Say) -> None:
        if self.attachment is None or self.search:
            raise Refused("Create or join a room first.", "not_in_room")
        self.attachment.request(body)

    def _say(self, saying: wire.Chat | wire.React) -> None:
        said = Said(self.visitor().player, self.name, spectator=False)
        if isinstance(saying, wire.Chat):
            said.text = chat_line(saying.text)
        else:
            said.reaction = saying.reaction
        if self._chat_allowance < 1:
            raise Refused("Slow down: one line a second.", "too_fast")
        self._request(messages.Say(said))
        self._chat_allowance -= 1

    async def room_said(self, message: dict[str, Any]) -> None:
        attachment = self.attachment
        is_in = attachment and attachment.inside and attachment.code == message["code"] and not self.search
        is_in = is_in and self.visitor().player not in message["hidden_from"]
        if attachment and is_in and (message["for_players"] or attachment.role != "player"):
            self.deliver(message["said"])

    def send_message(self, message: wire.ServerMessage) -> None:
        self.deliver(wire.encode(message))

    def refuse(self, refusal: Refused) -> None:
        self.on_declined(refusal, None)

    def on_declined(self, refusal: Refused, input_number: int | None) -> None:
        self.send_message(wire.Error(refusal.code, input_number, **wire.explained(refusal)))

    def on_queued(self, game: AnyGame) -> None:
        self._game = game.name
        self._expect_heartbeats(in_play=True)
        self.send_message(wire.Queued(game.name))

    def on_unqueued(self, game: AnyGame, reason: Refused) -> None:
        self._expect_heartbeats(in_play=False)
        self.send_message(wire.Unqueued(game.name, reason.code, **wire.explained(reason)))

    def on_moved(self, left: str) -> None:
        attachment = self.attachment
        if attachment is None or self.search:
            return
        if attachment.audience:
            role: wire.Role = "player" if attachment.role == "player" else "spectator"
            counts = attachment.last_input, attachment.audience.last_event
            party = "" if attachment.code == attachment.room else attachment.code
            self.send_message(wire.Joined(attachment.room, role, attachment.visitor.player, *counts, party))
        else:
            self.on_evicted(left, Refused.of(MOVED_ON))

    def on_status(self, encoded: bytes, *, in_match: bool) -> None:
        self._expect_heartbeats(
            in_play=in_match and self.attachment is not None and self.attachment.role != "spectator"
        )
        self.deliver(encoded)

    def on_party(self, encoded: bytes) -> None:
        self.deliver(encoded)

    def on_told(self, encoded: bytes) -> None:
        self.deliver(encoded)

    def on_frame(self, encoded: bytes) -> None:
        if self.search:
            self.early_frame = encoded
            return
        self._quiet_sweeps = 0
        self.deliver(encoded)

    @property
    def frame_outlet(self) -> Outlet:
        return self if self.search or self._direct is None else self._direct

    def on_evicted(self, code: str, reason: Refused) -> None:
        self._expect_heartbeats(in_play=False)
        self.send_message(wire.Exited(code, reason.code, **wire.explained(reason)))

    def on_stalled(self, stalled: bool) -> None:
        self.send_message(wire.Stalled(stalled))

    def _expect_heartbeats(self, *, in_play: bool) -> None:
        if in_play and not self._in_play:
            self.intake.silent_sweeps = 0
        self._in_play = in_play
        usual = SILENCE_IN_PLAY if in_play else SILENCE_OTHERWISE
        self.silence_limit = SILENCE_IF_PATIENT if self._patient else usual

    def sweep(self) -> None:
        super().sweep()
        if self._chat_allowance < CHAT_BURST:
            self._chat_allowance += CHAT_PER_SWEEP
        # A hidden tab's timers hardly run, but it still answers what it receives.
        self._quiet_sweeps += 1
        if (direct := self._direct) and direct.has_written:
            direct.has_written, self._quiet_sweeps = False, 1
        if self._quiet_sweeps >= (HEARTBEAT_IN_PLAY if self._in_play else HEARTBEAT_OTHERWISE):
            self._quiet_sweeps = 0
            self.deliver(wire.HEARTBEAT)


def _name_needed() -> Refused:
    return Refused("Choose a name before you take a seat.", "name_needed")
