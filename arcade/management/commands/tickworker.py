import asyncio
from typing import Any

from django.core.management import BaseCommand

from arcade import running, startup
from arcade.worker.service import Worker


class Command(BaseCommand):
    help = "Run a worker as its own process. It needs Redis. Run as many as you like."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        startup.require_redis("arcade tickworker")
        with startup.prepared():
            running.run(self._work())

    async def _work(self) -> None:
        stopping = asyncio.Event()
        running.on_stop_signal(stopping.set)
        worker = Worker()
        await worker.start()
        startup.tune_process()
        await stopping.wait()
        await worker.stop()
