"""The party as clients see it: one message for all who are in, and one for all who are at the door."""

from msgspec import Struct

from lobby.party.contest import is_on_show
from lobby.party.standings import Standing, standings
from lobby.party.state import Claim, Contest, Format, Party, Table


class MemberStatus(Struct):
    number: int
    player: int
    name: str
    here: bool
    left: bool


class TableStatus(Struct):
    members: list[int]
    room: str
    """Where to play or watch it, while there is anything to see."""
    ended: bool
    scores: dict[int, int]
    winners: list[int]
    note: str


class ContestStatus(Struct):
    game: str
    format: Format
    round: int
    rounds: list[list[TableStatus]]


class Status(Struct, tag_field="type", tag="party"):
    code: str
    screen: int
    hosts: list[int]
    members: list[MemberStatus]
    claims: list[Claim]
    locked: bool
    chat: bool
    generated_names: bool
    contest: ContestStatus | None
    played: list[str]
    winners: list[int]
    """Of the latest game."""
    standings: list[Standing]
    podium: bool
    notice: str


class Door(Struct, tag_field="type", tag="door"):
    code: str
    locked: bool
    generated_names: bool
    absent: list[tuple[int, str]]
    """The members whose place can be claimed."""
    claims: list[Claim]


def describe(party: Party, now: float) -> Status:
    members = party.members.values()
    return Status(
        code=party.code,
        screen=party.screen,
        hosts=party.hosts(),
        members=[MemberStatus(each.number, each.player, each.name, each.is_here(now), each.left) for each in members],
        claims=party.claims,
        locked=party.locked,
        chat=party.chat,
        generated_names=party.generated_names,
        contest=_describe_contest(party.contest, now) if party.contest else None,
        played=[game.title for game in party.played],
        winners=party.played[-1].winners if party.played else [],
        standings=standings(party),
        podium=party.podium,
        notice=party.notice,
    )


def describe_door(party: Party, now: float) -> Door:
    absent = [(member.number, member.name) for member in party.members.values() if not member.is_here(now)]
    return Door(party.code, party.locked, party.generated_names, absent, party.claims)


def _describe_contest(contest: Contest, now: float) -> ContestStatus:
    rounds = [[_describe_table(table, now) for table in tables] for tables in contest.rounds]
    return ContestStatus(contest.game, contest.format, contest.round, rounds)


def _describe_table(table: Table, now: float) -> TableStatus:
    room = table.room if is_on_show(table, now) else ""
    return TableStatus(table.members, room, table.ended is not None, table.scores, table.winners, table.note)
