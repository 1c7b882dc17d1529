"""A worker with many rooms saves less often, and more at a time."""

from itertools import pairwise
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from arcade.worker.loading import Found
from arcade.worker.receiver import Receiver
from arcade.worker.saver import MOST_ROOMS_IN_A_JOB, Saver
from arcade.worker.scheduler import Scheduler
from arcade.worker.store import Done


@pytest.mark.parametrize(
    ("rooms", "unsaved", "since_last_job", "wait"),
    [(10, 1, 0, 0), (200, 1, 0, 0.05), (5000, 1, 0.03, 0.06), (5000, 1, 0.1, 0), (5000, MOST_ROOMS_IN_A_JOB, 0, 0)],
)
async def test_the_wait_before_a_save(monkeypatch, rooms, unsaved, since_last_job, wait):
    slept = []

    async def sleep(seconds):
        slept.append(seconds)

    saver = Saver(lambda: since_last_job)
    saver._renewals = 1
    saver.wanted.set()
    with monkeypatch.context() as patch:
        patch.setattr("arcade.worker.saver.asyncio.sleep", sleep)
        await saver.wait_for_work(SimpleNamespace(rooms=range(rooms), unsaved=range(unsaved)))
    assert sum(slept) == pytest.approx(wait)


@pytest.mark.parametrize("rooms", [130, 220, 300, 5000])
async def test_gathering_puts_off_no_checkpoint(monkeypatch, rooms):
    now, checkpoints = 0, []

    async def sleep(seconds):
        nonlocal now
        now += seconds

    async def commit(_, job):
        if job.checkpoint is not None:
            checkpoints.append(now)
        await sleep(0.02)
        return Done(Found())

    saver, scheduler = Saver(lambda: now), Scheduler(Mock(), Mock())
    scheduler.rooms = dict.fromkeys(range(rooms), Mock())
    with monkeypatch.context() as patch:
        patch.setattr("arcade.worker.saver.asyncio.sleep", sleep)
        patch.setattr(saver, "_in_thread", commit)
        while now < 5:
            saver.wanted.set()
            await saver.wait_for_work(scheduler)
            await saver.save(Receiver(Mock(), scheduler), {})
    gaps = [later - earlier for earlier, later in pairwise(checkpoints)]
    assert 0.6 < min(gaps) <= max(gaps) <= 0.8
