"""What is finished with is freed at once. A server's garbage collector runs too seldom to be counted on."""

import asyncio
import gc
import weakref

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.asyncio.client import connect

from arcade.asgi import application
from arcade.sockets.direct import DirectProtocol
from lobby.models import Replay

pytestmark = pytest.mark.parametrize("arcade", ["memory"], indirect=True)


@pytest.fixture(autouse=True)
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


async def test_a_closed_socket(arcade):
    config, state = uvicorn.Config(application, interface="asgi3", log_config=None), ServerState()
    loop = asyncio.get_running_loop()
    async with await loop.create_server(lambda: DirectProtocol(config, state, {}), "127.0.0.1", 0) as server:
        async with connect(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws/play/", proxy=None) as socket:
            await socket.send("?")
            assert await socket.recv() == "!"
            [protocol] = state.connections
            parts = [weakref.ref(part) for part in (protocol, protocol.conn, protocol.short_cut.intake.consumer)]
            del protocol
        await arcade.until(lambda: not any(part() for part in parts), lambda: [part() for part in parts])


async def test_a_recorded_replay(arcade):
    winner, loser = await arcade.match("snake")
    await loser.send("leave")
    await winner.expect("room", phase="over")
    assert await Replay.objects.acount() == 1
    assert not [each for each in gc.get_objects() if type(each) is Replay]
