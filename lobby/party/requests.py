"""What people ask of a party. These structs are also the messages that clients send."""

from typing import Any, Literal

from games import Refused
from games.registry import find_game
from games.room.actions import Message
from lobby.party import contest, people
from lobby.party.state import Party


class Join(Message, tag="join"):
    name: str | None = None


class Leave(Message, tag="leave"):
    pass


class Claim(Message, tag="claim"):
    member: int


class Rename(Message, tag="rename"):
    member: int
    name: str


class Remove(Message, tag="remove"):
    member: int


class Appoint(Message, tag="appoint"):
    member: int
    hosts: bool = True


class Answer(Message, tag="answer"):
    player: int
    granted: bool


class Configure(Message, tag="configure"):
    locked: bool | None = None
    chat: bool | None = None
    generated_names: bool | None = None


class Play(Message, tag="play"):
    game: str
    options: dict[str, Any] = {}


class Show(Message, tag="show"):
    """Either view stops a running game, which then counts for nothing."""

    view: Literal["lobby", "podium"]


class Close(Message, tag="close"):
    pass


Request = Join | Leave | Claim | Rename | Remove | Appoint | Answer | Configure | Play | Show | Close


def perform(party: Party, player: int, request: Request, now: float) -> None:
    match request:
        case _ if party.closed:
            raise party_finished()
        case Join():
            people.join(party, player, request.name, now)
        case Leave():
            if own := party.member_of(player):
                people.leave(party, own)
        case Claim():
            people.claim(party, player, request.member, now)
        case _ if player not in party.hosts():
            raise Refused("Only the host can do that.", "not_host")
        case Rename():
            people.rename(party, people.find(party, request.member), request.name)
        case Remove():
            people.remove(party, people.find(party, request.member))
        case Appoint():
            people.find(party, request.member).hosts = request.hosts
        case Answer():
            people.answer_claim(party, request.player, now, granted=request.granted)
        case Configure():
            _configure(party, request)
        case Play():
            contest.begin(party, find_game(request.game), request.options, now)
        case Show():
            party.contest, party.notice, party.podium = None, "", request.view == "podium"
        case Close():
            party.contest, party.closed = None, True


def party_finished() -> Refused:
    return Refused("That party has finished. Ask the host for a new link.", "party_closed")


def _configure(party: Party, change: Configure) -> None:
    if change.locked is not None:
        party.locked = change.locked
    if change.chat is not None:
        party.chat = change.chat
    if change.generated_names is not None:
        if change.generated_names and not party.generated_names:
            people.generate_names(party)
        party.generated_names = change.generated_names
