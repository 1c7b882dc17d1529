from typing import Any, Literal

import msgspec
from msgspec import Struct, msgpack, structs

from games.contract import AnyGame, BotLevel, Game
from games.dice import Dice
from games.match import NEVER, Match, seconds
from games.refusal import Refused
from games.registry import installed_games
from games.room.upgrades import UPGRADES
from games.roster.state import Member, Roster
from games.sentence import Sentence
from games.stored import upgraded

Phase = Literal["waiting", "loading", "countdown", "playing", "paused", "over", "closed"]
Ending = Literal["finished", "forfeit", "abandoned", "interrupted", "cut_short"]
"""A match is cut short by a party's bell or its host, and whoever leads has won it."""

IN_MATCH: frozenset[Phase] = frozenset({"countdown", "playing", "paused"})
HOLD_PER_MATCH = seconds(60)


class Seat(Struct, array_like=True):
    member: int | None
    """None for a bot."""
    bot_name: str = ""
    bot: BotLevel | None = None
    can_return: bool = True
    """False for a client that never reconnects, whose drop is therefore a leave."""
    away_since: int | None = None
    """When the seat began to be held for a member who is not in it."""
    hold_left: int = HOLD_PER_MATCH
    ready: bool = False
    received: int = 0
    """The number of the last input taken in."""
    applied: int = 0
    """The number of the last input that the rules have seen, or that was turned away."""
    drop_untold: bool = False
    """The server lost touch with everybody, and the rules are told of this seat only if play goes on without it."""


class Participant(Struct):
    seat: int
    player: int | None
    name: str
    bot: BotLevel | None
    score: int = 0
    left: bool = False
    rating: tuple[int, int] | None = None
    """Before and after a rated match. It is known once the result is recorded."""
    stayed_away: bool = False
    """They left by not coming back in time, not by choice."""
    member: int | None = None
    look: int = 0


class Result(Struct):
    id: str
    ending: Ending
    winners: list[int]
    ticks: int
    participants: list[Participant]
    details: dict[str, Any]


class QueuedInput(Struct, array_like=True, gc=False):
    tick: int
    seat: int
    number: int
    encoded: bytes
    predicted: bool = False
    """Its sender has drawn its effect already, and on the right tick."""


class InputRefusal(Struct, array_like=True):
    seat: int
    number: int
    reason: Sentence


class Room(Struct, array_like=True, tag=len(UPGRADES) + 1):
    """Saved by position, after its format's number. Any change but a new last field needs an upgrade."""

    code: str
    game: AnyGame
    rules_version: int
    options: Any
    dice: Dice
    """Seeds each match, and is rolled by bots, so that a match's own dice depend on its inputs alone."""
    key: str
    """A secret from which the ids of the room's matches are derived."""
    roster: Roster
    party: str = ""
    """The code of the party whose roster that is. It gives out the seats, and has them play one match."""
    seats: list[Seat | None] = []
    phase: Phase = "waiting"
    public: bool = False
    rated: bool = False
    skip_countdown: bool = False
    notice: Sentence | None = None
    """Why the room closed, or why its match could not start."""

    now: int = 0
    """Ticks for which the room has been run. Time in which no worker ran it does not count."""
    wake: int = NEVER
    """The next tick at which the room has anything to do."""
    deadline: int = NEVER
    """The next tick at which a countdown or a hold runs out."""
    starts_at: int = 0
    screen_away_since: int | None = None
    former_seats: dict[int, int] = {}
    """By member."""

    match_number: int = 0
    match: Match | None = None
    state: Any = None
    participants: list[Participant] = []
    bots: list[int] = []
    inputs: list[QueuedInput] = []
    result: Result | None = None
    provider_memo: Any = None

    saves: int = 0
    """Tells the newer of two saved copies."""
    last_requests: dict[int, str] = {}
    """By player, the mark of the last request that must not be done twice."""

    status_changed: bool = True
    """This, `refusals` and `unrecorded` are news for whoever runs the room, who clears them."""
    refusals: list[InputRefusal] = []
    unrecorded: Result | None = None
    change_known_to: int | None = None
    """A seat that has predicted all that the last tick changed, and so can do without its frame."""

    longest_countdown: int = NEVER
    """Before a match, where a party's round has no time for the game's own."""
    held: bool = False
    """A party's host has paused it."""
    hosts_at_start: list[int] = []
    """The members who hosted when the match began."""

    @property
    def host(self) -> int | None:
        """The player of the shared screen, or of the member who hosts a plain room."""
        if self.game.shared_screen:
            return self.roster.screen
        members = () if self.party else self.roster.members.values()
        return next((member.player for member in members if member.hosts), None)

    @property
    def lesson_ends(self) -> int:
        return 0 if self.party else self.roster.lesson_ends

    @property
    def has_screen(self) -> bool:
        return self.game.shared_screen and self.screen_away_since is None

    def occupied(self) -> list[tuple[int, Seat]]:
        return [(index, seat) for index, seat in enumerate(self.seats) if seat]

    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat and not seat.bot]

    def seat_of(self, player: int) -> int | None:
        member = self.roster.member_of(player)
        return None if member is None else self.seat_of_member(member.number)

    def seat_of_member(self, number: int) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if seat and seat.member == number), None)

    def member_in(self, seat: Seat) -> Member | None:
        return None if seat.member is None else self.roster.members.get(seat.member)

    def participant(self, index: int, seat: Seat) -> Participant:
        """Who sits there, as they are shown and recorded."""
        member = self.member_in(seat)
        if member is None:
            return Participant(index, None, seat.bot_name, seat.bot, look=index)
        name, look = self.roster.shown_name(member), member.shown_look(index)
        return Participant(index, member.player, name, seat.bot, member=member.number, look=look)

    def score_of(self, participant: Participant) -> int:
        """So far, in the match that they are in."""
        is_playing = self.phase in IN_MATCH and not participant.left
        return self.match.scores[participant.seat] if is_playing and self.match else participant.score

    def seated(self) -> list[Participant]:
        return [self.participant(index, seat) for index, seat in self.occupied()]


def parse_options(game: AnyGame, given: dict[str, Any]) -> Struct:
    try:
        return msgspec.convert(given, game.options_type)
    except msgspec.ValidationError as error:
        raise Refused(
            "Those options do not fit %(game)s: %(error)s.", "bad_options", game=game.title, error=str(error)
        ) from None


def _encode_game(value: object) -> str:
    if isinstance(value, Game):
        return value.name
    raise NotImplementedError(f"A game's state cannot hold a {type(value).__name__}.")


_encoder = msgpack.Encoder(enc_hook=_encode_game)
_decoder = msgpack.Decoder(Room, dec_hook=lambda _, name: installed_games()[name])

_NOBODY = Roster()


def save(room: Room) -> bytes:
    """A party's roster is saved with the party."""
    return _encoder.encode(structs.replace(room, roster=_NOBODY) if room.party else room)


def load_without_rules(saved: bytes) -> Room:
    """Enough of the room to end it: its options and its game's state are left undecoded."""
    return _decoder.decode(upgraded(saved, UPGRADES))


def load(saved: bytes) -> Room:
    """The room as it was saved, unless the rules have changed since."""
    room = load_without_rules(saved)
    if room.rules_version == room.game.version:
        room.options = msgspec.convert(room.options, room.game.options_type)
        if room.match:
            room.state = msgspec.convert(room.state, room.game.state_type)
    return room
