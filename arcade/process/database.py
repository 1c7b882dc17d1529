"""Connections that live outside Django's request cycle, and a deadline for every connection."""

import atexit
import time
from typing import Any
from weakref import WeakSet

from django.db import connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

SILENCE_SETTING = "SILENCE_SECONDS"
"""In a connection's settings: how long PostgreSQL may say nothing before the connection counts as dead."""

_to_close: WeakSet[BaseDatabaseWrapper] = WeakSet()


def unpooled_connection(silence_seconds: float | None = None) -> BaseDatabaseWrapper:
    """A connection of its own. It fails at once when the database is away, and is back as soon as that is."""
    own = connections.create_connection("default")
    options = {name: value for name, value in own.settings_dict["OPTIONS"].items() if name != "pool"}
    own.settings_dict = own.settings_dict | {"OPTIONS": options, SILENCE_SETTING: silence_seconds}
    return own


def drop_dead_connections() -> None:
    """After a database restart, each connection in the pool would otherwise fail one request."""
    if pool := getattr(connection, "pool", None):
        pool.check()


def close_at_exit(connection: BaseDatabaseWrapper, **others: Any) -> None:
    """Receives `connection_created`. SQLite moves its log into the database's file only when the last one closes."""
    if connection.vendor == "sqlite":
        _to_close.add(connection)


@atexit.register
def _close_all() -> None:
    """Their threads have ended by now."""
    for each in _to_close:
        each.inc_thread_sharing()
        each.close()


def limit_silence(connection: BaseDatabaseWrapper, **others: Any) -> None:
    """Receives `connection_created`. A frozen server enforces no timeout of its own, and still answers keep-alives."""
    seconds = connection.settings_dict.get(SILENCE_SETTING)
    if connection.vendor != "postgresql" or not seconds:
        return
    raw, silent = connection.connection, connection.Database.OperationalError  # type: ignore[attr-defined]

    def with_deadline(steps: Any) -> Any:
        # psycopg sends an operation the socket's state when that is ready, and 0 ten times a second while it is not.
        try:
            wanted, heard = next(steps), time.monotonic()
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > seconds:
                    raw.pgconn.finish()
                    raise silent(f"the database has said nothing for {seconds} seconds")
                wanted = steps.send(ready)
        except StopIteration as finished:
            return finished.value

    raw.wait = lambda steps, *rest, **named: type(raw).wait(raw, with_deadline(steps), *rest, **named)
