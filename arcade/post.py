"""A process's one permanent channel on the layer, and its outgoing queues. Nothing that uses it ever waits."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

BACKLOG = 20_000
PROBES_MISSED_WHEN_DOWN = 3

Letter = tuple[str, dict[str, Any]]


class Tasks:
    """Background tasks that are kept alive, have their errors logged, and can be stopped together."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        # A task that inherits a request's context fails on database calls once that request has ended.
        task = asyncio.create_task(work, context=contextvars.Context())
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A background task failed", exc_info=task.exception())

    async def stop(self) -> None:
        running = list(self._running)
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


class Post:
    """Any message may be lost. `probe` finds out when they all are."""

    def __init__(self, on_mail: Callable[[bytes], None]) -> None:
        self.channel = ""
        self._on_mail = on_mail
        self._layer: Any = get_channel_layer()
        self._on_interruption: set[Callable[[Exception], None]] = getattr(self._layer, "on_interruption", set())
        # Two queues, so that a rush of room statuses does not hold up frames.
        self._mail: asyncio.Queue[Letter] = asyncio.Queue(BACKLOG)
        self._group_mail: asyncio.Queue[Letter] = asyncio.Queue(BACKLOG)
        self._missed_probes = 0
        self._echoed = asyncio.Event()
        self._tasks = Tasks()

    async def open(self) -> None:
        self.channel = await self._layer.new_channel()
        self._on_interruption.add(self._note_failure)
        self._tasks.spawn(self._read())
        self._tasks.spawn(self._publish(self._mail, self._layer.send))
        self._tasks.spawn(self._publish(self._group_mail, self._layer.group_send))
        # Subscribing does not wait for Redis, and mail sent before it takes effect would be lost.
        while not await self.is_working(patience=0.25):
            pass

    async def close(self) -> None:
        try:
            async with asyncio.timeout(0.3):
                await self._mail.join()
                await self._group_mail.join()
        except TimeoutError:
            pass
        self._on_interruption.discard(self._note_failure)
        await self._tasks.stop()

    def send(self, channel: str, body: bytes) -> None:
        self._enqueue(self._mail, (channel, {"type": "mail", "body": body}))

    def send_to_group(self, group: str, message: dict[str, Any]) -> None:
        self._enqueue(self._group_mail, (group, message))

    @property
    def is_down(self) -> bool:
        return self._missed_probes >= PROBES_MISSED_WHEN_DOWN

    @property
    def is_idle(self) -> bool:
        return self._mail.empty() and self._group_mail.empty()

    def probe(self) -> None:
        """Send an empty message to this process itself."""
        self._missed_probes += 1
        self.send(self.channel, b"")

    async def is_working(self, patience: float = 1) -> bool:
        self._echoed.clear()
        self.send(self.channel, b"")
        try:
            await asyncio.wait_for(self._echoed.wait(), patience)
        except TimeoutError:
            return False
        return True

    def _enqueue(self, queue: asyncio.Queue[Letter], letter: Letter) -> None:
        if not queue.full():
            queue.put_nowait(letter)

    async def _read(self) -> None:
        # Cancelling `receive` unsubscribes the channel, so this is its only reader and has no timeout.
        while True:
            body = (await self._layer.receive(self.channel))["body"]
            if not body:
                self._missed_probes = 0
                self._echoed.set()
                continue
            try:
                self._on_mail(body)
            except Exception:
                logger.exception("A message from another process could not be handled")

    async def _publish(self, queue: asyncio.Queue[Letter], send: Callable[..., Awaitable[None]]) -> None:
        while True:
            address, message = await queue.get()
            try:
                await send(address, message)
            except Exception as error:
                self._note_failure(error)
                # What queued up behind it is out of date, and its receivers will ask for the present.
                while not queue.empty():
                    queue.get_nowait()
                    queue.task_done()
            queue.task_done()

    def _note_failure(self, error: Exception) -> None:
        if not self.is_down:
            logger.warning("The channel layer does not answer: %r", error)
        self._missed_probes = max(self._missed_probes, PROBES_MISSED_WHEN_DOWN)
