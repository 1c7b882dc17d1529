"""The rules of Cannon VS Mosquito, in a room with no sockets."""

import math

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from games import BOT_LEVELS, seconds
from games.cannon.barrel import Barrel
from games.cannon.field import Mosquito, struck
from games.cannon.rules import Cannon
from games.room.state import save
from games.testing import Table
from tests.support.cannon import distance_to_ray

GAME = Cannon()
seeds = st.integers(0, 2**32)
seats = st.sampled_from([0, 1])
angles = st.floats(-1080, 1080) | st.floats(allow_nan=False, allow_infinity=False)
shots = st.lists(st.tuples(st.integers(0, 60), seats, st.integers(-200, 900), angles), max_size=40)


def against_an_adapter(seed=0):
    """Seat 0 is a page, and seat 1 may name its angle."""
    table = Table(GAME, seed=seed)
    table.join(2, can_return=False)
    table.start()
    return table


def fire(table, seat, **shot):
    table.send(seat, shot)
    table.tick()
    return table.state.barrels[seat].angle


def play(table, script, reload_at=None):
    for index, (wait, seat, lag, angle) in enumerate(script):
        table.tick(wait)
        moment = max(0, table.match.tick * 1000 // 30 - lag)
        table.send(seat, {"angle": angle} if seat else {"at": moment})
        if index == reload_at:
            table.reload()
    table.play_out()
    return table


@settings(max_examples=400)
@given(seats, angles, st.lists(st.tuples(st.floats(-12, 12), st.floats(-12, 12)), max_size=8))
@example(0, 45 - 720, [(0, 1), (-8, -7)])
@example(1, 135 + 360, [(0, 1), (8, -7)])
def test_hits_agree_with_an_independent_statement_of_the_geometry(seat, angle, places):
    distances = [distance_to_ray(seat, angle, x, y) for x, y in places]
    assume(all(abs(distance - 0.8) > 1e-6 for distance in distances))
    mosquitoes = [Mosquito(index, x, y, 0) for index, (x, y) in enumerate(places)]
    expected = [index for index, distance in enumerate(distances) if distance < 0.8]
    assert [mosquito.id for mosquito in struck(mosquitoes, seat, angle)] == expected


@settings(max_examples=300)
@given(seats, st.floats(-1080, 1080), st.floats(0.01, 12), st.sampled_from([-1, 1]))
def test_the_edge_is_at_0_8_and_nothing_behind_the_cannon_is_hit(seat, angle, along, side):
    def is_hit(along, across):
        place = complex(10 * seat - 5, -4) + complex(along, across) * 1j ** (angle / 90)
        return bool(struck([Mosquito(1, place.real, place.imag, 0)], seat, angle))

    assert is_hit(along, 0)
    assert is_hit(along, 0.8 * side)
    assert not is_hit(along, 0.800001 * side)
    assert not is_hit(-0.8 - along, 0)


def test_eight_appear_then_four_every_three_seconds_and_an_even_score_is_a_draw():
    table = Table.playing(GAME)
    assert len(table.state.mosquitoes) == 8
    table.tick(seconds(3) - 1)
    assert len(table.state.mosquitoes) == 8
    table.tick()
    assert len(table.state.mosquitoes) == 12
    result = table.play_out()
    assert (result.ticks, result.winners) == (seconds(60), [])
    assert [mosquito.id for mosquito in table.state.mosquitoes] == list(range(1, 85))
    assert all(abs(mosquito.x) <= 5 and abs(mosquito.y) <= 3 for mosquito in table.state.mosquitoes)


def test_a_barrel_sweeps_90_degrees_a_second_between_10_and_170():
    sweep = [Barrel(1).angle_at(moment) for moment in range(8000)]
    assert (sweep[0], sweep[500], sweep[1000]) == (90, 135, 160)
    assert (min(sweep), max(sweep)) == pytest.approx((10, 170), abs=0.05)
    assert Barrel(0).angle_at(500) == 45


def test_a_barrel_stands_still_for_120_ms_after_a_shot_and_cannot_fire_meanwhile():
    table = Table.playing(GAME)
    table.tick(14)
    assert fire(table, 1) == 135
    assert [table.state.barrels[1].angle_at(moment) for moment in (620, 720)] == [135, 144]
    table.tick(5)
    fire(table, 1, at=619)
    assert table.refusals() == ["too_soon"]
    assert fire(table, 1, at=620) == 135
    assert table.state.barrels[1].shots == 2


@pytest.mark.parametrize(("claimed", "angle"), [(650, 148.5), (300, 117), (0, 117), (801, 162), (10**9, 162)])
def test_a_shot_goes_where_the_barrel_was_at_most_half_a_second_ago(claimed, angle):
    table = Table.playing(GAME)
    table.tick(seconds(0.8) - 1)
    assert fire(table, 1, at=claimed) == angle


def test_only_an_adapter_seat_may_name_an_angle():
    table = against_an_adapter()
    fire(table, 0, angle=45)
    assert table.refusals() == ["no_aiming"]
    assert table.state.barrels[0].shots == 0
    assert fire(table, 1, angle=-585) == -585


@given(seats, st.floats(10, 170), st.integers(-2, 2), st.integers(0, 60_000))
def test_the_sweep_goes_on_from_a_named_angle(seat, angle, turns, moment):
    barrel = Barrel(seat)
    barrel.fire_towards(angle + 360 * turns, moment)
    assert barrel.angle_at(moment + 120) == pytest.approx(angle, abs=0.06)


def test_one_shot_hits_several_but_none_that_the_shooter_had_not_seen():
    table = against_an_adapter()
    table.state.mosquitoes = [Mosquito(number, 5, number - 3, 0) for number in range(1, 5)]
    fire(table, 1, angle=90, seen=3)
    assert table.match.scores == [0, 3]
    assert [mosquito.id for mosquito in table.state.mosquitoes] == [4]


def test_ten_named_angles_a_second_and_no_more():
    table = against_an_adapter()
    for _ in range(seconds(2)):
        fire(table, 1, angle=0)
    assert table.state.barrels[1].shots == 20
    assert table.refusals() == ["too_soon"] * 40


def test_a_miss_between_pages_is_shown_but_costs_no_save():
    table = Table.playing(GAME)
    table.match.changed = False
    fire(table, 0, seen=0)
    assert table.match.changed
    assert table.frame()["state"]["barrels"][0]["shots"] == 1
    assert [event["kind"] for event in table.events()] == ["hatched"]


@given(seeds, shots, st.integers(0, 40))
def test_seed_and_inputs_reproduce_the_match_wherever_it_is_saved(seed, script, reload_at):
    straight, saved = play(against_an_adapter(seed), script), play(against_an_adapter(seed), script, reload_at)
    assert save(straight.room) == save(saved.room)


@given(seeds, shots)
def test_every_mosquito_counts_once_and_the_higher_score_wins(seed, script):
    table = play(against_an_adapter(seed), script)
    fired = [event for event in table.events() if event["kind"] == "fired"]
    hit = [[each[0] for event in fired if event["seat"] == seat for each in event["hit"]] for seat in (0, 1)]
    assert sorted(hit[0] + hit[1] + [mosquito.id for mosquito in table.state.mosquitoes]) == list(range(1, 85))
    left, right = table.match.scores
    assert [left, right] == [len(hit[0]), len(hit[1])]
    assert table.result.winners == ([] if left == right else [int(right > left)])
    assert all(10 <= event["angle"] <= 170 for event in fired if event["seat"] == 0)
    assert all(math.isfinite(barrel.angle_at(60_000)) for barrel in table.state.barrels)


@pytest.mark.parametrize(("weaker", "stronger"), [BOT_LEVELS[:2], BOT_LEVELS[1:]])
def test_bots_finish_and_each_level_beats_the_one_below_from_either_side(weaker, stronger):
    wins = 0
    for seed in range(20):
        levels = (weaker, stronger) if seed % 2 else (stronger, weaker)
        table = Table.of_bots(GAME, *levels, seed=seed)
        wins += table.play_out().winners == [seed % 2]
        assert min(table.match.scores) > 0
    assert wins >= 17
