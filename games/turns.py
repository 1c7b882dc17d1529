from typing import ClassVar

from games.contract import Game, Input, Setup, State
from games.match import Match, seconds
from games.refusal import Refused


class TurnGame(Game[State, Input]):
    """A game in which the seats move in turn, against a timer. It costs nothing while it waits.

    Write `deal` and `move` in place of `setup`, `apply` and `step`. Frames say whose turn it is, and until when.
    """

    turn_seconds: ClassVar[int] = 30
    countdown_seconds = 3
    resume_seconds = 0
    bot_ticks = seconds(1)

    def deal(self, match: Match, setup: Setup) -> State:
        raise NotImplementedError

    def move(self, state: State, match: Match, seat: int, given: Input) -> None:
        """Take an input from the seat whose turn it is. Call `pass_turn` when that turn is over."""
        raise NotImplementedError

    def timed_out(self, state: State, match: Match, seat: int) -> None:
        """The turn's timer ran out. By default the turn is lost."""
        self.pass_turn(match)

    def pass_turn(self, match: Match, to: int | None = None) -> None:
        """Give the turn to the next seat, or to `to`, with a full timer."""
        if to is None:
            after = -1 if match.turn is None else match.turn
            to = next((seat for seat in match.seats if seat > after), match.seats[0])
        match.turn = to
        match.sleep(seconds(self.turn_seconds))

    def setup(self, match: Match, setup: Setup) -> State:
        self.pass_turn(match)
        return self.deal(match, setup)

    def apply(self, state: State, match: Match, seat: int, given: Input) -> None:
        if seat != match.turn:
            raise Refused("It is not your turn.", "not_your_turn")
        self.move(state, match, seat, given)
        # As an event, the move is saved before it is shown, so a crash cannot take it back.
        match.emit({"moved": seat})

    def step(self, state: State, match: Match) -> None:
        seat = match.turn
        assert seat is not None
        self.pass_turn(match, to=seat)
        self.timed_out(state, match, seat)
        match.emit({"timed_out": seat})

    def seat_left(self, state: State, match: Match, seat: int) -> None:
        if match.turn == seat:
            self.pass_turn(match)
