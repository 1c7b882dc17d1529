from typing import Any

from msgspec import Struct

from games import BotLevel, Dice, Game, Match, Setup, seconds
from games.snake.board import NEIGHBOURS, OPPOSITE, SIZE, Direction, cell_at
from games.snake.bot import SKILLS, Skill, steer

START_LENGTH = 5
FOOD_POINTS = 10
WINNING_SCORE = 200
TIME_LIMIT = seconds(300)
TURNS_REMEMBERED = 3

LOAD_TEST_SKILL = Skill(attention=0.7, caution=1, foresight=1, avoids_heads=True)


class Turn(Struct, forbid_unknown_fields=True):
    direction: Direction


class Body(Struct):
    cells: list[int]
    """Head first."""
    heading: Direction
    turns: list[Direction] = []


class Board(Struct):
    snakes: list[Body]
    food: int


class Snake(Game[Board, Turn]):
    name = "snake"
    title = "Snake"
    summary = "Eat to 200 points, or be the one who does not crash."
    keys = "Arrow keys or WASD to turn"
    touch = "Swipe anywhere to turn"
    accent = "#5df28b"
    position = 1

    step_ticks = bot_ticks = seconds(0.1)
    automatic_frames = False
    held_input = True

    def setup(self, match: Match, setup: Setup) -> Board:
        # On different rows, so that two players who do nothing at first do not collide.
        snakes = [
            Body([cell_at(9 - back, 8) for back in range(START_LENGTH)], "right"),
            Body([cell_at(30 + back, 31) for back in range(START_LENGTH)], "left"),
        ]
        return Board(snakes, _free_cell(snakes, match.dice))

    def apply(self, state: Board, match: Match, seat: int, given: Turn) -> None:
        snake = state.snakes[seat]
        latest = snake.turns[-1] if snake.turns else snake.heading
        if given.direction not in (latest, OPPOSITE[latest]) and len(snake.turns) < TURNS_REMEMBERED:
            snake.turns.append(given.direction)

    def step(self, state: Board, match: Match) -> None:
        match.show()
        for snake in state.snakes:
            if snake.turns:
                snake.heading = snake.turns.pop(0)
            head = NEIGHBOURS[snake.heading][snake.cells[0]]
            snake.cells.insert(0, head)
            if head != state.food:
                snake.cells.pop()

        first, second = state.snakes[0].cells, state.snakes[1].cells
        crashed = [
            seat
            for seat, (own, rival) in enumerate(((first, second), (second, first)))
            if own[0] in rival or own.count(own[0]) > 1
        ]
        if len(crashed) == 2:
            match.finish_on_score(cause="crash", crashed=crashed)
        elif crashed:
            self._feed(state, match)
            match.finish([1 - crashed[0]], cause="crash", crashed=crashed)
        elif self._feed(state, match) and max(match.scores) >= WINNING_SCORE:
            match.finish_on_score(cause="score")
        elif match.tick >= TIME_LIMIT:
            match.finish_on_score(cause="time")

    def _feed(self, state: Board, match: Match) -> bool:
        for seat, snake in enumerate(state.snakes):
            if snake.cells[0] == state.food:
                match.scores[seat] += FOOD_POINTS
                match.emit({"ate": seat, "cell": state.food})
                state.food = _free_cell(state.snakes, match.dice)
                return True
        return False

    def view(self, state: Board, match: Match) -> object:
        first, second = state.snakes
        return {"snakes": (first.cells, second.cells), "headings": (first.heading, second.heading), "food": state.food}

    def bot(self, state: Board, match: Match, seat: int, level: BotLevel, dice: Dice) -> Turn | None:
        own, rival = state.snakes[seat], state.snakes[1 - seat]
        direction = steer(own.cells, rival.cells, own.heading, state.food, SKILLS[level], dice)
        return None if direction == own.heading else Turn(direction)

    def load_test_input(self, view: Any, own_view: Any, seat: int, dice: Dice) -> Turn:
        own, rival = view["snakes"][seat], view["snakes"][1 - seat]
        return Turn(steer(own, rival, view["headings"][seat], view["food"], LOAD_TEST_SKILL, dice))


def _free_cell(snakes: list[Body], dice: Dice) -> int:
    while True:
        cell = dice.below(SIZE * SIZE)
        if all(cell not in snake.cells for snake in snakes):
            return cell
