"""Pages share a few threads, and their connections to SQLite."""

import asyncio
import threading

import pytest
from channels.testing import HttpCommunicator
from django.db import connection
from django.http import HttpResponse

from arcade.http.pages import IDLE_THREADS, PagesHandler

pytestmark = pytest.mark.django_db(transaction=True)


def answering(work):
    handler = PagesHandler()
    handler.get_response = lambda request: (work(), HttpResponse())[1]

    async def get():
        communicator = HttpCommunicator(handler, "GET", "/")
        await communicator.get_response(20)
        await communicator.wait(20)

    return handler, get


async def test_one_request_after_another_opens_the_database_once():
    used = []

    def query():
        connection.ensure_connection()
        used.append(connection.connection)

    _, get = answering(query)
    for _ in range(3):
        await get()
    assert used == [used[0]] * 3


async def test_requests_never_wait_for_each_other_and_few_threads_are_kept():
    crowd = IDLE_THREADS + 3
    all_are_in = threading.Barrier(crowd, timeout=20)
    handler, get = answering(all_are_in.wait)
    for _ in range(2):
        await asyncio.gather(*(get() for _ in range(crowd)))
    assert len(handler._idle_threads) == IDLE_THREADS
