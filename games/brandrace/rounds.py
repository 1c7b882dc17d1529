"""Which picture is up, and until when. Who scores is the game's own business."""

from msgspec import Struct

from games import seconds
from games.pictures import Card, Hand

CURTAIN = seconds(0.5)
"""A round begins with its picture covered for this long, so that every screen has loaded it when it is shown."""


class Round(Struct, array_like=True):
    card: Card
    address: str
    opens: int
    closes: int

    def view(self) -> dict[str, object]:
        return {"picture": self.address, "opens": self.opens, "closes": self.closes}


class Rounds(Struct, array_like=True):
    hand: Hand
    """Its cards are those not yet played."""
    played: list[Card] = []
    current: Round | None = None
    begun: int = 0
    restarting: bool = False
    """The last picture was withdrawn, and its round has to start again."""

    def begin(self, tick: int, length: int) -> Round:
        # With a small deck, the withdrawn card can be the only one left. Then one that was played is the fairer
        # choice: everybody has been told its name, so looking things up has gained nobody anything.
        unseen = len(self.hand.cards) - self.restarting
        pile = self.hand.cards if unseen else self.played
        card = pile.pop(0)
        self.begun += 1
        self.restarting = False
        self.current = Round(card, self.hand.address(card, self.begun), tick + CURTAIN, tick + CURTAIN + length)
        return self.current

    def end(self) -> Round:
        ended, self.current = self.current, None
        assert ended is not None
        self.played.append(ended.card)
        return ended

    def withdraw(self) -> None:
        """Take the current picture away, unnamed. It comes back only when the spares have run out."""
        assert self.current is not None
        card, self.current = self.current.card, None
        self.hand.cards.append(card)
        self.restarting = True

    def discard(self) -> None:
        """Take the current picture away, unnamed. If the cards run out, those already named come back before it."""
        assert self.current is not None
        card, self.current = self.current.card, None
        if not self.hand.cards:
            self.played.append(card)
