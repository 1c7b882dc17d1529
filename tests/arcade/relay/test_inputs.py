"""Inputs travel in batches, which the relay keeps until the worker has saved whatever came of them."""

import random
import threading

import pytest
from channels.db import database_sync_to_async
from msgspec import Struct

from arcade.messaging import messages
from arcade.relay.attachment import MOST_HELD_INPUTS
from arcade.worker import store
from games.contract import Game

in_memory = pytest.mark.parametrize("arcade", ["memory"], indirect=True)


class Mark(Struct):
    value: int


class Ledger(Struct):
    marks: list[list[int]]


class Tally(Game[Ledger, Mark]):
    """It writes down every input, each as an event. It never pauses, so none is refused."""

    name = "tally"
    title = "Tally"
    on_drop = "play_on"
    countdown_seconds = 1
    resume_seconds = 0

    def setup(self, match, setup):
        return Ledger([[] for _ in match.seats])

    def apply(self, state, match, seat, given):
        state.marks[seat].append(given.value)
        match.emit(given)

    def step(self, state, match):
        match.sleep(4)


class Wire:
    """What one process sends to others. Each message is lost if `loses()` says so."""

    def __init__(self, endpoint):
        self.loses, self.passed = lambda: False, []
        send = endpoint.send

        def send_or_lose(channel, body):
            if channel == endpoint.channel:
                send(channel, body)
            elif not self.loses():
                self.passed.append(body)
                send(channel, body)

        endpoint.send = send_or_lose

    def cut(self):
        self.loses = lambda: True

    def mend(self):
        self.loses = lambda: False


async def start_match(arcade):
    players = await arcade.match("tally")
    # A match that is resumed at tick 0 would otherwise count down again, and refuse inputs meanwhile.
    scheduler = arcade.worker.scheduler
    with scheduler.changing(running := scheduler.rooms[players[0].code]):
        running.room.skip_countdown = running.room.status_changed = True
    scheduler.flush()
    await arcade.settle()
    return players


@pytest.fixture
async def player(arcade, install_game):
    """The first seat of a match in play."""
    install_game(Tally())
    return (await start_match(arcade))[0]


async def mark(player, *values, tick=0):
    for value in values:
        await player.send("input", data={"value": value}, tick=tick)
    await player.arcade.settle()


def marks(player, seat=0):
    return player.arcade.room(player.code).state.marks[seat]


def kept_batches(player):
    return sum(len(link._unacknowledged) for link in player.arcade.relay.router.links.values())


def stall(worker):
    """Until the returned function is called."""
    worker._is_cut_off = lambda: True
    return lambda: delattr(worker, "_is_cut_off")


async def commit_once_more(arcade):
    """The saver does this by itself on a real clock."""
    worker = arcade.worker
    (link,) = worker.scheduler.links.values()
    worker.saver.wanted.set()
    await arcade.until(lambda: link.acknowledged == worker.scheduler.safe_inputs()[link])


async def kill_and_replace_worker(arcade):
    dead = arcade.worker
    await dead._tasks.stop()
    await dead.endpoint._layer.discard_channel(dead.endpoint.channel)
    await dead.saver.close()
    await database_sync_to_async(store.give_up_lease)(dead.saver.epoch)
    arcade.worker = await arcade.start_worker()
    await arcade.until(lambda: arcade.worker.scheduler.rooms.keys() == dead.scheduler.rooms.keys())


async def test_batches_behind_a_lost_one_wait_for_it(arcade, player):
    outward = Wire(arcade.relay.endpoint)
    await mark(player, 1)
    outward.cut()
    await mark(player, 2, 3)
    outward.mend()
    await mark(player, 4)
    await arcade.wait(2)
    assert marks(player) == [1, 2, 3, 4]


@in_memory
async def test_a_lost_batch_makes_no_other_room_wait_for_a_save(arcade, player):
    bystander, _ = await start_match(arcade)
    saves, outward = arcade.room(bystander.code).saves, Wire(arcade.relay.endpoint)
    outward.cut()
    await mark(player, 1)
    outward.mend()
    await arcade.wait(2)
    assert (marks(player), arcade.room(bystander.code).saves) == ([1], saves)


@in_memory
async def test_a_lost_batch_with_none_behind_it_is_sent_again(arcade, player):
    outward = Wire(arcade.relay.endpoint)
    outward.cut()
    await mark(player, 1)
    outward.mend()
    await arcade.wait(2)
    assert marks(player) == [1]


@in_memory
async def test_inputs_whose_acknowledgement_is_lost_are_applied_once(arcade, player):
    back = Wire(arcade.worker.endpoint)
    back.cut()
    await mark(player, 1, 2)
    await arcade.tick(4)
    assert (marks(player), kept_batches(player) > 0) == ([1, 2], True)
    back.mend()
    await mark(player, 3)
    await arcade.wait(1)
    assert marks(player) == [1, 2, 3]


@in_memory
async def test_inputs_from_before_and_during_a_stall_follow_it_in_order(arcade, player):
    resume = stall(arcade.worker)
    await mark(player, 1)
    await arcade.wait(1)
    await mark(player, 2)
    assert marks(player) == []
    resume()
    await arcade.wait(2)
    assert marks(player) == [1, 2]


@in_memory
async def test_the_next_worker_gets_the_inputs_that_the_last_had_not_saved(arcade, player):
    await mark(player, 1)
    await arcade.tick()
    await mark(player, 2)
    await commit_once_more(arcade)
    await mark(player, 3)
    await kill_and_replace_worker(arcade)
    await mark(player, 4)
    await arcade.wait(4)
    assert marks(player) == [1, 2, 3, 4]


@in_memory
async def test_an_input_for_a_later_tick_is_kept_until_it_has_been_played(arcade, player):
    await mark(player, 1, tick=arcade.room(player.code).match.tick + 7)
    await arcade.tick()
    await commit_once_more(arcade)
    await arcade.tick(4)
    assert marks(player) == []
    await kill_and_replace_worker(arcade)
    await arcade.wait(4)
    assert marks(player) == [1]


@in_memory
async def test_an_input_is_not_acknowledged_by_a_commit_that_began_before_it_was_played(arcade, player, monkeypatch):
    outward, back = Wire(arcade.relay.endpoint), Wire(arcade.worker.endpoint)
    begun, allowed, commit = [], threading.Semaphore(0), store.commit

    def commit_when_allowed(epoch, job):
        if job.saves:
            begun.append(job)
            assert allowed.acquire(timeout=20)
        return commit(epoch, job)

    async def play(value):
        await player.send("input", data={"value": value})
        await arcade.until(lambda: arcade.worker.receiver._arrived)
        arcade.worker.tick()
        return messages.decode_to_worker(outward.passed[-1]).number

    def acknowledged():
        arcade.worker.beat()
        arcade.worker.beat()
        return messages.decode_to_relay(back.passed[-1]).acknowledged

    monkeypatch.setattr(store, "commit", commit_when_allowed)
    try:
        first = await play(1)
        await arcade.until(lambda: begun)
        second = await play(2)
        assert acknowledged() < first
        allowed.release()
        await arcade.until(lambda: len(begun) == 2)
        assert acknowledged() == first
    finally:
        allowed.release(10)
    await arcade.settle()
    assert acknowledged() == second


@in_memory
async def test_nothing_is_kept_of_inputs_that_have_been_played(arcade, player):
    for value in range(5):
        await mark(player, value)
        await arcade.tick()
    await arcade.wait(1)
    assert (kept_batches(player), arcade.worker.scheduler.given_input, arcade.unanswered()) == (0, {}, [])


@in_memory
async def test_only_so_many_inputs_are_kept_for_a_worker_that_is_away(arcade, player):
    resume = stall(arcade.worker)
    await arcade.wait(0.5)
    for first in range(0, MOST_HELD_INPUTS + 32, 32):
        await mark(player, *range(first, first + 32))
        await arcade.wait(0.5)
    assert kept_batches(player) == 0
    assert [error["code"] for error in player.received("error")] == ["unavailable"] * 32
    resume()
    await arcade.wait(2)
    assert marks(player) == list(range(MOST_HELD_INPUTS))


@in_memory
@pytest.mark.parametrize("seed", range(2))
async def test_every_input_counts_once_through_losses_stalls_and_takeovers(arcade, install_game, seed):
    install_game(Tally())
    dice, losses = random.Random(seed), random.Random(-seed - 1)
    players = [*await start_match(arcade), *await start_match(arcade)]
    sent = {player: [] for player in players}
    wires = [Wire(arcade.relay.endpoint), Wire(arcade.worker.endpoint)]
    for step in range(40):
        for wire in wires:
            wire.loses = lambda: losses.random() < 0.15
        resume = stall(arcade.worker) if dice.random() < 0.1 else None
        for player in dice.sample(players, 2):
            sent[player].append(step)
            await mark(player, step)
        if step % 20 == 10:
            await kill_and_replace_worker(arcade)
            wires[1] = Wire(arcade.worker.endpoint)
        await arcade.wait(dice.choice([0.04, 0.2, 0.5]))
        if resume:
            resume()
    for wire in wires:
        wire.mend()
    await arcade.wait(6)

    for index, player in enumerate(players):
        assert marks(player, index % 2) == sent[player]
        events = [event["n"] for frame in player.received("frame") for event in frame.get("events", [])]
        assert events == list(range(1, arcade.room(player.code).match.last_event + 1))
    assert not arcade.unanswered()
