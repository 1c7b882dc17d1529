"""What people ask of a room. These structs are also the messages that clients send."""

from typing import Any

from msgspec import Struct

from games.contract import BotLevel
from games.refusal import Refused
from games.room import seating
from games.room.phases import begin, close, end_match, is_anybody_missing, settle, vacate
from games.room.state import IN_MATCH, Room, parse_options


class Message(Struct, tag_field="type", forbid_unknown_fields=True):
    pass


class Leave(Message, tag="leave"):
    pass


class Start(Message, tag="start"):
    pass


class Rematch(Message, tag="rematch"):
    pass


class AddBot(Message, tag="add_bot"):
    level: BotLevel = "normal"


class Remove(Message, tag="remove"):
    seat: int


class Configure(Message, tag="configure"):
    locked: bool | None = None
    public: bool | None = None
    chat: bool | None = None
    options: dict[str, Any] | None = None


class Command(Message, tag="command"):
    name: str


Action = Leave | Start | Rematch | AddBot | Remove | Configure | Command


def perform_once(room: Room, player: int, action: Action, mark: str, *, seated: bool) -> None:
    """A request is repeated, with the same `mark`, if a fault swallows its answer. Most do no harm the second time."""
    if room.last_requests.get(player) != mark:
        perform(room, player, action, seated=seated)
        if isinstance(action, AddBot | Remove | Command):
            room.last_requests[player] = mark


def perform(room: Room, player: int, action: Action, *, seated: bool = True) -> None:
    """`seated` is false for a spectator's or screen's socket, even if its player has a seat on another."""
    index = room.seat_of(player) if seated else None
    match action:
        case _ if room.party and not isinstance(action, Leave | Command):
            raise Refused("The party's host decides that.", "in_party")
        case Start() | Rematch() if room.phase in IN_MATCH:
            # Settling would cost a save and a status, for which the frames of the match would wait.
            return
        case Leave():
            _leave(room, player, index)
        case Start():
            _start(room, player)
        case Rematch():
            _rematch(room, player, index)
        case Command() if player == room.host or player in room.deputies:
            _command(room, action.name)
        case _ if player != room.host:
            raise Refused("Only the host can do that.", "not_host")
        case AddBot():
            seating.add_bot(room, action.level)
        case Remove():
            _remove(room, action.seat)
        case Configure():
            _configure(room, action)
    settle(room)


def starters(room: Room) -> list[int]:
    """The players who may start a match: the host and, with a shared screen, the first controller."""
    present = [seat.player for seat in room.people() if seat.away_since is None]
    allowed = [room.host, *present[:1]] if room.game.shared_screen else [room.host]
    return [player for player in allowed if player is not None]


def _leave(room: Room, player: int, index: int | None) -> None:
    if index is not None:
        vacate(room, index)
    elif room.game.shared_screen and player == room.host and not room.party:
        close(room, "The screen has closed this room.")


def _start(room: Room, player: int) -> None:
    if room.phase not in ("waiting", "over"):
        return
    if player not in starters(room):
        raise Refused("Only the host can start the match.", "not_host")
    if room.phase == "over" and not room.game.shared_screen:
        raise Refused("The next match starts when every player has asked for a rematch.", "rematch_needed")
    if len(room.occupied()) < room.game.min_seats:
        raise Refused(f"{room.game.title} needs at least {room.game.min_seats} seated to start.", "too_few_players")
    if is_anybody_missing(room):
        raise Refused("Somebody is not connected. Wait for them, or remove them.", "player_away")
    begin(room)


def _rematch(room: Room, player: int, index: int | None) -> None:
    if room.game.shared_screen:
        _start(room, player)
        return
    seat = None if index is None else room.seats[index]
    if seat is None:
        raise Refused("Only a player can ask for a rematch.", "not_seated")
    if room.phase == "over":
        seat.ready = True


def _remove(room: Room, index: int) -> None:
    seat = room.seats[index] if 0 <= index < len(room.seats) else None
    if seat is None:
        raise Refused("Nobody sits there.", "empty_seat")
    if room.phase in IN_MATCH and not (room.game.cooperative or room.game.shared_screen):
        raise Refused("You can remove a player when the match is over.", "match_running")
    vacate(room, index)


def _command(room: Room, name: str) -> None:
    game, match = room.game, room.match
    if name not in game.commands:
        offered = ", ".join(game.commands) or "none"
        raise Refused(f"{game.title} has no such command. It has: {offered}.", "unknown_command")
    if match is None or room.phase not in IN_MATCH:
        raise Refused("The match is not in play.", "not_playing")
    game.command(room.state, match, name)
    match.show()
    if match.outcome:
        end_match(room, "finished", match.outcome)


def _configure(room: Room, change: Configure) -> None:
    if change.options is not None:
        if room.phase not in ("waiting", "over"):
            raise Refused("You can change the options when the match is over.", "match_running")
        room.options, room.notice = parse_options(room.game, change.options), ""
    if change.locked is not None:
        room.locked = change.locked
    if change.public is not None:
        room.public = change.public
    if change.chat is not None:
        room.chat = change.chat
