import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from games import Dice, seconds
from games.pong import court
from games.pong.court import HEIGHT, PADDLE_SPEED, RADIUS, REACH_Y, TOP_SPEED, WIDTH, Ball, Paddle, launch, positions
from games.pong.rules import RESUME_WAIT, SERVE_WAIT, TIME_LIMIT, Pong
from games.testing import Table

PONG = Pong()
seeds = st.integers(0, 2**32)
seats = st.integers(0, 1)
heights = st.floats(RADIUS, HEIGHT - RADIUS)
paddle_heights = st.integers(court.HIGHEST, court.LOWEST)
speeds = st.floats(3, TOP_SPEED) | st.floats(TOP_SPEED, 3000)
angles = st.floats(-1.4, 1.4)
moves = st.builds(
    lambda how, early: how | {"early": early},
    st.builds(dict, move=st.sampled_from([-1, 0, 1])) | st.builds(dict, to=st.floats(0, HEIGHT)),
    st.floats(0, 1),
)
scripts = st.lists(st.tuples(seats, moves, st.integers(0, 25)), max_size=40)


def with_ball(ball, paddles=(300, 300)):
    table = Table.playing(PONG)
    table.state.paddles = [Paddle(y, y, 0) for y in paddles]
    table.state.put_in_play(ball)
    return table


def until_decided(table):
    """Play on until the ball is returned or out, and say whether it was returned."""
    ball = table.state.ball
    while table.state.ball is ball:
        table.tick()
        (_, y), _ = positions(table.frame()["state"])
        assert RADIUS <= y <= HEIGHT - RADIUS
    return not any(table.match.scores)


def paddle_y(table, seat):
    return positions(table.frame()["state"])[1][seat]


def concede(table, seat):
    table.state.paddles[seat] = Paddle(550, 550, 0)
    table.state.put_in_play(launch(400, 100, seat, 20, 0, table.match.tick))
    table.match.next_step, table.room.wake = 0, table.room.now + 1
    table.wait(1)


def run(table, script, *, saving=False):
    for seat, move, ticks in script:
        if table.phase == "playing":
            table.send(seat, move)
        table.tick(ticks)
        if saving:
            table.reload()
    return table.frame()


def heights_by_small_steps(ball, times):
    """The ball's y, bounced off one wall at a time, as a check on the folding in court.py."""
    y, vy, last = ball.y, ball.vy, ball.since
    for time in times:
        y, last = y + vy * (time - last), time
        while not RADIUS <= y <= HEIGHT - RADIUS:
            y, vy = 2 * (RADIUS if y < RADIUS else HEIGHT - RADIUS) - y, -vy
        yield y


@settings(max_examples=400)
@given(seats, heights, speeds, angles, st.integers(-140, 140), paddle_heights, st.integers(0, 8))
def test_no_ball_passes_through_a_paddle_or_a_wall(seat, y, speed, angle, offset, target, head_start):
    ball = launch(400, y, seat, speed, angle, 0)
    level, behind = ((354 + depth) / abs(ball.vx) for depth in (0, 36))
    start = min(max(ball.landing() + offset, court.HIGHEST), court.LOWEST)
    sets_off = max(0, math.ceil(level) - 2 - head_start)
    table = with_ball(ball, (start, start))
    table.tick(sets_off)
    table.send(seat, {"to": target, "early": 1})

    times = [level + (behind - level) * step / 500 for step in range(500)]
    paddle = Paddle(start, target, sets_off)
    gaps = [abs(y - paddle.at(time)) for y, time in zip(heights_by_small_steps(ball, times), times, strict=True)]
    unseen = (abs(ball.vy) + PADDLE_SPEED) * (times[1] - times[0]) + 0.2
    if until_decided(table):
        assert min(gaps) <= REACH_Y + unseen
        assert table.state.ball.receiver == 1 - seat
    else:
        assert min(gaps) > REACH_Y
        assert table.match.scores[1 - seat] == 1


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("wall", [RADIUS, HEIGHT - RADIUS])
def test_a_ball_aimed_at_the_corner_comes_back_from_a_paddle_there(seat, wall):
    ball = Ball(400, 300, 20 if seat else -20, (wall - 300) * 20 / 354, 0)
    assert ball.landing() == pytest.approx(wall)
    assert until_decided(with_ball(ball, [50 if wall < 300 else 550] * 2))


def test_a_ball_that_clears_the_face_is_returned_by_the_paddles_end():
    ball = Ball(66, 215, -10, 10, 0)
    assert ball.landing() < 300 - REACH_Y
    assert until_decided(with_ball(ball))


@pytest.mark.parametrize(("offset", "degrees"), [(0, 0), (30, 26), (-30, -26), (60, 52)])
def test_the_angle_depends_on_where_the_paddle_is_hit(offset, degrees):
    table = with_ball(launch(400, 300 + offset, 0, 12, 0, 0))
    until_decided(table)
    assert math.degrees(math.atan2(table.state.ball.vy, table.state.ball.vx)) == pytest.approx(degrees, abs=0.1)


def test_the_ball_speeds_up_through_a_rally_to_a_top_speed():
    table, seen = with_ball(launch(400, 300, 0, 11, 0, 0)), []
    for _ in range(20):
        assert until_decided(table)
        seen.append(abs(table.state.ball.vx))
    assert seen == sorted(seen)
    assert seen[0] == 11.77
    assert seen[-2:] == [TOP_SPEED, TOP_SPEED]


@given(st.lists(st.lists(moves, max_size=3), max_size=40))
def test_no_input_beats_the_paddles_speed_limit(ticks):
    table, places = Table.playing(PONG), [300]
    for inputs in ticks:
        for move in inputs:
            table.send(0, move)
        table.tick()
        places.append(paddle_y(table, 0))
        assert abs(places[-1] - places[-2]) <= PADDLE_SPEED + 0.02
        assert court.HIGHEST <= places[-1] <= court.LOWEST


def test_a_move_is_held_and_a_target_is_stopped_at():
    table = Table.playing(PONG)
    table.send(0, {"move": 1})
    table.send(1, {"to": 260})
    table.tick(6)
    assert (paddle_y(table, 0), paddle_y(table, 1)) == (380, 260)
    table.send(0, {"move": 0})
    table.tick(6)
    assert paddle_y(table, 0) == 396


def test_an_input_takes_effect_at_the_instant_that_it_names_and_a_late_one_on_arrival():
    table = Table.playing(PONG)
    table.tick(10)
    table.send(0, {"move": 1, "early": 0.25}, tick=14)
    table.send(1, {"move": 1}, tick=3)
    table.tick(5)
    assert (paddle_y(table, 0), paddle_y(table, 1)) == (320, 364)


def test_an_input_cannot_change_a_touch_that_came_before_it():
    table = with_ball(Ball(48, 359, -20, 0, 0))
    table.send(0, {"move": -1, "early": 0.5})
    assert until_decided(table)


@pytest.mark.parametrize(
    "bad", [{}, {"move": 2}, {"move": 1, "to": 5}, {"to": -1}, {"to": 1e9}, {"to": "up"}, {"move": 1, "early": 2}, [1]]
)
def test_a_bad_input_is_refused_and_moves_nothing(bad):
    table = Table.playing(PONG)
    table.send(0, bad)
    table.tick(3)
    assert table.refusals() == ["bad_input"]
    assert paddle_y(table, 0) == 300


def test_first_to_seven_wins_and_whoever_lost_the_point_receives():
    table = Table.playing(PONG)
    concede(table, 1)
    assert table.state.ball.receiver == 1
    for _ in range(7):
        assert table.result is None
        concede(table, 0)
    assert (table.result.winners, table.match.scores, table.result.details) == ([1], [1, 7], {"cause": "score"})
    assert table.events()[:2] == [{"point": 0, "y": 100}, {"point": 1, "y": 100}]


def test_after_ten_minutes_the_leader_wins():
    table = with_ball(launch(400, 300, 0, 11, 0, 0))
    table.match.scores[0] = 1
    table.wait(601)
    assert (table.result.winners, table.result.ticks, table.result.details) == ([0], TIME_LIMIT, {"cause": "time"})


def test_level_after_ten_minutes_the_next_point_wins():
    table = with_ball(launch(400, 300, 0, 11, 0, 0))
    table.wait(620)
    assert table.result is None
    concede(table, 0)
    assert table.result.winners == [1]


@given(seeds, st.integers(1, 200))
def test_after_a_pause_the_paddles_stand_and_the_ball_goes_on_as_it_was(seed, ticks):
    table = Table.of_bots(PONG, "hard", "hard", seed=seed)
    table.tick(ticks)
    ball, tick, before = table.state.ball, table.match.tick, positions(table.frame()["state"])
    PONG.resumed(table.state, table.match)
    view = table.frame()["state"]
    assert positions(view, RESUME_WAIT)[0] == pytest.approx(before[0], abs=0.1)
    assert positions(view, 100)[1] == pytest.approx(before[1], abs=0.1)
    resumed = table.state.ball
    assert resumed.at(resumed.since + 5) == pytest.approx(ball.at(max(tick, ball.since) + 5), abs=0.2)


@given(seeds, scripts)
def test_seed_and_inputs_reproduce_the_state_however_often_it_is_saved(seed, script):
    assert run(Table.playing(PONG, seed=seed), script) == run(Table.playing(PONG, seed=seed), script, saving=True)


@given(seeds, scripts)
def test_the_last_frame_and_the_ticks_since_always_tell_the_positions(seed, script):
    table = Table.playing(PONG, seed=seed)
    frame = table.frame()
    for seat, move, ticks in script:
        table.send(seat, move)
        for _ in range(ticks):
            table.match.changed = False
            table.tick()
            if table.match.changed:
                frame = table.frame()
            assert table.frame()["acks"] == frame["acks"] or table.result
            assert positions(frame["state"], table.match.tick - frame["tick"]) == positions(table.frame()["state"])


def test_straight_motion_and_wall_bounces_cost_no_step_and_no_frame():
    table = with_ball(launch(400, 50, 1, 11, -0.8, 0))
    table.tick()
    table.match.changed = False
    assert table.match.next_step == math.ceil(354 / table.state.ball.vx)
    table.tick(40)
    assert not table.match.changed


def test_the_serve_waits_in_the_middle():
    view = Table.playing(PONG).frame()["state"]
    assert positions(view, SERVE_WAIT)[0] == (WIDTH / 2, HEIGHT / 2) != positions(view, SERVE_WAIT + 1)[0]


@settings(max_examples=6)
@given(seeds, st.sampled_from([("easy", "normal"), ("normal", "hard")]), seats)
def test_bots_finish_and_each_level_beats_the_one_below(seed, levels, stronger):
    result = Table.of_bots(PONG, *(levels if stronger else levels[::-1]), seed=seed).play_out()
    assert (result.ending, result.winners) == ("finished", [stronger])


@settings(max_examples=5)
@given(seeds)
def test_load_test_players_keep_a_rally_going_from_frames_alone(seed):
    table, dice = Table.playing(PONG, seed=seed), Dice(seed)
    for _ in range(300):
        view = table.frame()["state"]
        for seat in (0, 1):
            table.send(seat, PONG.load_test_input(view, None, seat, dice))
        table.tick(seconds(0.2))
    assert sum(table.match.scores) <= 1
    assert table.refusals() == []
    assert len(json.encode(table.frame()["state"])) < 90
