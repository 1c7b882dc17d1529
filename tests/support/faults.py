"""A cluster with a Redis and a PostgreSQL of its own, and the faults that it must get through."""

import asyncio
import signal
import time
from contextlib import ExitStack

from tests.support.services import Postgres, Redis, wait_until
from tests.support.site import Site


class FragileCluster:
    def __init__(self, folder, **variables):
        self._exit = ExitStack()
        self.redis, self.postgres = Redis(), Postgres()
        self._exit.callback(self.redis.stop)
        self._exit.callback(self.postgres.remove)
        services = {"REDIS_URL": self.redis.url, "DATABASE_URL": self.postgres.new_database()}
        self.site = self._exit.enter_context(Site(folder, **services, **variables))
        self.webs = [self.site.serve("--no-worker"), self.site.serve("--no-worker")]
        self.workers = [self.site.worker(), self.site.worker()]
        self.wait_until_whole()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        return self._exit.__exit__(*exception)

    def wait_until_whole(self):
        for web in self.webs:
            web.wait_until_playable(workers=2)

    def busiest_worker(self):
        rooms = "SELECT lease_id FROM lobby_roomrecord WHERE lease_id IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC"
        epoch = self.site.query(rooms)[0][0]
        return next(worker for worker in self.workers if f"Worker {epoch} is running" in worker.output)

    async def _until_taken_over(self, leases):
        await asyncio.to_thread(wait_until, lambda: set(leases) - set(self.site.query("SELECT epoch FROM lobby_lease")))

    async def _stop_worker(self, stop_signal):
        """The worker stays away until the other has its rooms."""
        leases, worker = self.site.query("SELECT epoch FROM lobby_lease"), self.busiest_worker()
        self.signalled_at = time.monotonic()
        worker.popen.send_signal(stop_signal)
        await self._until_taken_over(leases)
        return worker

    async def worker_killed(self):
        worker = await self._stop_worker(signal.SIGKILL)
        worker.popen.wait()
        worker.start()

    async def worker_stopped(self):
        worker = await self._stop_worker(signal.SIGTERM)
        assert await asyncio.to_thread(worker.popen.wait, 20) == 0
        worker.start()

    async def worker_frozen(self):
        worker = await self._stop_worker(signal.SIGSTOP)
        await asyncio.sleep(1)
        worker.popen.send_signal(signal.SIGCONT)

    async def web_killed(self):
        self.webs.reverse()
        self.signalled_at = time.monotonic()
        self.webs[0].kill()
        self.webs[0].start()

    async def redis_restarted(self):
        self.redis.stop()
        await asyncio.sleep(1)
        await asyncio.to_thread(self.redis.start)

    async def database_away(self):
        await asyncio.to_thread(self.postgres.stop)
        await asyncio.sleep(10)
        await asyncio.to_thread(self.postgres.start)


FAULTS = ["worker_killed", "worker_stopped", "worker_frozen", "web_killed", "redis_restarted", "database_away"]
