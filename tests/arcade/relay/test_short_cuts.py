"""What a busy web process does differently. Only uvicorn's sockets have outlets, so these stand in for them."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from arcade.messaging import messages
from arcade.relay import rests, worker_link
from arcade.relay.router import Router
from arcade.relay.worker_link import BUSY_INPUTS


class Socket(list):
    on_frame = list.append

    @property
    def frame_outlet(self):
        return self


@pytest.fixture
def router():
    router = Router(tasks=None)
    router.endpoint.send = lambda channel, body: None
    return router


def test_a_plain_frame_reaches_those_of_its_readers_who_are_still_listening(router):
    link, sequence = router._link_to("worker"), count(1)
    sockets = {number: Socket() for number in (1, 2, 3)}

    def receivers(*readers):
        batch = messages.ToRelay("worker", 1, next(sequence), False, 0, 0, False, [], [(readers, b"{}")] * 2)
        router._on_message(messages.encode(batch))
        received = {number: socket.copy() for number, socket in sockets.items() if socket}
        assert all(frames == [b"{}"] * 2 for frames in received.values())
        for socket in sockets.values():
            socket.clear()
        return set(received)

    for number, socket in sockets.items():
        link.listen("A", number, socket)
    assert [receivers(2), receivers(1, 3), receivers(9, 1)] == [{2}, {1, 3}, {1}]
    link.stop_listening("A", 2)
    assert receivers(1, 2, 3) == {1, 3}


@pytest.fixture
def clock(monkeypatch):
    def sleep(seconds):
        clock.slept.append(seconds)
        clock.now += seconds

    clock = SimpleNamespace(now=100.0, slept=[], sleep=sleep, perf_counter=lambda: clock.now)
    for module in (rests, worker_link):
        monkeypatch.setattr(module, "time", clock)
    return clock


@pytest.mark.parametrize(("inputs", "rests_taken"), [(BUSY_INPUTS - 1, 0), (BUSY_INPUTS, 2)])
async def test_only_a_process_with_many_inputs_rests(router, clock, inputs, rests_taken):
    link = router._link_to("worker")
    for _ in range(3):
        for number in range(inputs):
            link.send_input((1, number, 0, b"{}", False))
        await asyncio.sleep(0)
        link.flush()
        clock.now += messages.TICK_SECONDS
        link.note_received(messages.ToRelay("worker", 1, 1, False, 0.01, 0, False, [], []))
    assert len(clock.slept) == rests_taken


async def test_a_rest_is_shortened_by_work_and_never_delays_a_batch(clock):
    resting = rests.Rests()

    async def rest(work, batch_due_in=1):
        clock.slept.clear()
        resting.plan(clock.now + batch_due_in)
        clock.now += work
        await asyncio.sleep(0)
        return sum(clock.slept)

    taken = [await rest(0), await rest(0.003), await rest(0.01), await rest(0, batch_due_in=0.0003)]
    assert taken == pytest.approx([0.004, 0.001, 0, 0.0003])


async def test_a_ping_that_waited_out_a_rest_is_held_from_its_start(clock):
    resting, began = rests.Rests(), clock.now
    resting.plan(clock.now + 1)
    await asyncio.sleep(0)
    assert resting.unread_since() == began < clock.now
    await asyncio.sleep(0)
    assert resting.unread_since() == clock.now
