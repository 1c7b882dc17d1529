"""All that a party knows. Times are seconds since the epoch. A member is named by number, which outlasts a browser."""

from typing import Any, Literal

from msgspec import Struct

from games import Dice

Format = Literal["knockout", "teams", "tables"]

MOST_MEMBERS = 60
AWAY_AFTER = 15
"""Seconds since a member's socket was last seen open."""
THE_SCREEN = 0
"""In a claim, in place of a member's number."""


class Member(Struct):
    number: int
    player: int
    name: str
    seen: float
    hosts: bool = False
    left: bool = False
    """They keep their points, and may come back."""
    former_players: list[int] = []
    """Who they were in earlier browsers."""

    def is_here(self, now: float) -> bool:
        return not self.left and now - self.seen < AWAY_AFTER


class Claim(Struct):
    """Somebody at the door says that they are this member, in another browser."""

    player: int
    member: int


class Table(Struct):
    """Members who play one match together. In a knockout, one alone has a bye."""

    members: list[int]
    room: str = ""
    match: str = ""
    """The id under which the room's match will be recorded."""
    replayed: bool = False
    ended: float | None = None
    scores: dict[int, int] = {}
    winners: list[int] = []
    note: str = ""


class Contest(Struct):
    """One game as the whole party plays it. The tables of a round play at once, and the rounds in turn."""

    game: str
    title: str
    options: dict[str, Any]
    format: Format
    cooperative: bool
    rounds: list[list[Table]]
    round: int = 0
    opens: float = 0
    """When the present round's tables may have rooms."""

    @property
    def tables(self) -> list[Table]:
        return self.rounds[self.round]


class Played(Struct):
    title: str
    places: dict[int, int]
    """By member, from 1. Those who are level share the better place."""

    @property
    def winners(self) -> list[int]:
        """Nobody, if all are level."""
        first = [number for number, place in self.places.items() if place == 1]
        return [] if len(first) == len(self.places) else first


class Party(Struct):
    code: str
    screen: int
    """The player who opened the party, on the big screen."""
    dice: Dice
    members: dict[int, Member] = {}
    last_number: int = 0
    claims: list[Claim] = []
    locked: bool = False
    chat: bool = True
    generated_names: bool = False
    contest: Contest | None = None
    played: list[Played] = []
    podium: bool = False
    closed: bool = False
    notice: str = ""
    """Why the game has not started."""
    rooms: list[str] = []
    """Its rooms that are not known to have closed."""

    def present(self) -> list[Member]:
        """Those who have not left, connected or not."""
        return [member for member in self.members.values() if not member.left]

    def has(self, number: int) -> bool:
        return number in self.members and not self.members[number].left

    def known_as(self, player: int) -> Member | None:
        """Even if they have left."""
        return next((member for member in self.members.values() if member.player == player), None)

    def member_of(self, player: int) -> Member | None:
        member = self.known_as(player)
        return None if member is None or member.left else member

    def numbers_by_player(self) -> dict[int, int]:
        members = self.members.values()
        return {player: member.number for member in members for player in (*member.former_players, member.player)}

    def hosts(self) -> list[int]:
        return [self.screen, *(member.player for member in self.present() if member.hosts)]
