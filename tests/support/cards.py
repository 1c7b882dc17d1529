"""A game of turns for three players with hidden cards. Each plays one card a trick, and the highest takes it."""

from typing import Annotated

from msgspec import Meta, Struct

from games import Refused, TurnGame


class Options(Struct, forbid_unknown_fields=True):
    hand_size: Annotated[int, Meta(ge=1, le=9, title="Cards each")] = 3
    lowest_wins: bool = False


class Play(Struct):
    card: Annotated[int, Meta(ge=1001, le=1027)]


class Table(Struct):
    hands: list[list[int]]
    trick: dict[int, int]
    lowest_wins: bool


class Cards(TurnGame[Table, Play]):
    name = "cards"
    title = "Cards"
    min_seats = 2
    max_seats = 3
    turn_seconds = 10
    options_type = Options

    def deal(self, match, setup):
        # Numbered from 1001, so that a test can search any message for a card.
        deck = list(range(1001, 1028))
        match.dice.shuffle(deck)
        hands = [[deck.pop() for _ in range(setup.options.hand_size)] for _ in match.seats]
        return Table(hands, {}, setup.options.lowest_wins)

    def move(self, state, match, seat, given):
        if given.card not in state.hands[seat]:
            raise Refused("You do not hold that card.", "not_your_card")
        state.hands[seat].remove(given.card)
        state.trick[seat] = given.card
        self.pass_turn(match)
        self._settle_trick(state, match)

    def timed_out(self, state, match, seat):
        self.move(state, match, seat, Play(state.hands[seat][0]))

    def seat_left(self, state, match, seat):
        super().seat_left(state, match, seat)
        state.trick.pop(seat, None)
        self._settle_trick(state, match)

    def _settle_trick(self, state, match):
        if len(state.trick) < len(match.seats):
            return
        match.scores[(min if state.lowest_wins else max)(state.trick, key=state.trick.get)] += 1
        state.trick = {}
        if not state.hands[match.seats[0]]:
            match.finish_on_score()

    def view(self, state, match):
        return {"held": [len(hand) for hand in state.hands], "trick": list(state.trick.items())}

    def seat_view(self, state, match, seat):
        return {"hand": state.hands[seat]}

    def bot(self, state, match, seat, level, dice):
        return Play(dice.choice(state.hands[seat]))
