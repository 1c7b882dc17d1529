"""Limits for each address, a full server, a deploy, and decoders under fuzzing."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json

from arcade.process.load import SAMPLES, LoadGauge
from arcade.sockets.play import PlayConsumer
from games import Refused
from games.registry import installed_games
from games.room.clock import receive_input
from games.snake.rules import Snake
from games.testing import Table
from lobby import limits
from lobby.models import MatchRecord


@pytest.fixture
def from_address(arcade, monkeypatch):
    """Connect from an address. Nothing is sent there: it is only what the scope says."""
    for allowance in (limits.GUESTS, limits.ROOMS):
        monkeypatch.setattr(allowance, "_period", -1)
    monkeypatch.setattr(limits, "clock", lambda: arcade.now)

    async def connect(address, name=None):
        client = await arcade.connect(client=(address, 1))
        if name:
            await client.send("hello", version=1, name=name)
        return client

    return connect


async def test_a_class_of_60_behind_one_address_joins_at_once_and_all_play(arcade, from_address):
    pupils = [await from_address("198.51.100.7", f"Pupil {number}") for number in range(60)]
    for host in pupils[::2]:
        await host.send("create", game="snake")
    for host, guest in zip(pupils[::2], pupils[1::2], strict=True):
        await guest.send("join", code=(await host.expect("joined"))["code"])
    for pupil in pupils:
        await pupil.expect("room", phase="countdown")
    await arcade.tick(153)
    assert [(pupil.last("frame")["tick"], pupil.received("error")) for pupil in pupils] == [(3, [])] * 60


async def test_sockets_guests_and_rooms_are_limited_for_each_address(arcade, from_address, monkeypatch):
    assert min(limits.SOCKETS_PER_ADDRESS, limits.GUESTS.most, limits.ROOMS.most) >= 10 * 60 * 2
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 2)
    monkeypatch.setattr(limits.GUESTS, "most", 1)
    monkeypatch.setattr(limits.ROOMS, "most", 1)

    first = await from_address("2001:db8::1", "First")
    await first.send("create", game="snake")
    await first.expect("joined")
    await first.send("create", game="snake")
    assert "new rooms" in (await first.expect("error", code="too_many"))["message"]
    second = await from_address("2001:db8::2", "Second")
    assert "new players" in (await second.expect("error", code="too_many"))["message"]
    assert await (await from_address("2001:db8::3")).closed() == 4429

    await second.disconnect()
    await (await from_address("2001:db8:0:1::1", "Next door")).expect("welcome")
    for number in range(3):
        await (await from_address("127.0.0.1", f"Local {number}")).expect("welcome")
    monkeypatch.setattr(limits, "clock", lambda: 600)
    await (await from_address("2001:db8::2", "Second")).expect("welcome")


def test_loopback_is_not_exempt_when_it_forwards_for_others():
    assert limits.counted_address({"client": ("127.0.0.1", 1)}) == ""
    assert limits.counted_address({"client": ("127.0.0.1", 1), "forwarded": True}) == "127.0.0.1"


@pytest.mark.parametrize(("busy_share", "rooms", "full"), [(0.9, 500, True), (0.7, 500, False), (1, 20, False)])
def test_a_process_is_full_when_its_rooms_keep_its_loop_busy(busy_share, rooms, full):
    moments = iter(range(SAMPLES))
    gauge = LoadGauge(lambda: ((now := next(moments)), now * busy_share))
    assert [gauge.is_full(rooms) for _ in range(SAMPLES)] == [False] * (SAMPLES - 1) + [full]


async def test_a_full_server_refuses_new_rooms_and_the_running_ones_go_on(arcade, monkeypatch):
    waiting = await arcade.host("snake")
    monkeypatch.setattr(limits, "process_is_full", True)
    late = await arcade.guest()
    await late.send("create", game="snake")
    await late.expect("error", code="server_full")
    await arcade.join(waiting.code, late)
    await waiting.expect("room", phase="countdown")


async def test_a_new_rules_version_interrupts_that_game_alone(arcade, cards, monkeypatch):
    snakes, card_players = await arcade.match("snake"), await arcade.match("cards", players=3)
    arcade.room(snakes[0].code).rated = True
    await arcade.worker.stop()
    monkeypatch.setattr(Snake, "version", Snake.version + 1)
    arcade.worker = await arcade.start_worker()
    for player in snakes:
        assert "Snake was updated" in (await player.expect("exited", reason="room_closed"))["message"]
    await card_players[0].expect("room", phase="countdown")
    match = await MatchRecord.objects.aget()
    assert (match.game, match.ending, match.rated) == ("snake", "interrupted", False)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=5), inner, max_size=3),
    max_leaves=6,
)
KINDS = ["hello", "create", "join", "input", "chat", "react", "configure", "remove", "add_bot", "queue"]
FIELDS = ["version", "name", "game", "options", "code", "seen", "data", "n", "tick", "text", "seat", "level"]
near_messages = st.builds(
    lambda kind, fields: json.encode(fields | {"type": kind}),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=3),
)


@settings(max_examples=600)
@given(near_messages | st.binary() | values.map(json.encode))
def test_any_message_is_decoded_or_refused(data):
    consumer = PlayConsumer()
    consumer.deliver = lambda payload: None
    with suppress(Refused):
        assert consumer.intake.take_now(data) == (len(data) == 1)


@pytest.mark.parametrize("name", [name for name, game in installed_games().items() if not game.provider])
@given(data=st.data())
def test_any_input_is_applied_or_refused(name, data):
    table = Table.playing(installed_games()[name])
    fields = getattr(table.room.game.input_type, "__struct_encode_fields__", ("type",))
    inputs = values | st.dictionaries(st.sampled_from(fields), values)
    for number, encoded in enumerate(data.draw(st.lists(inputs.map(json.encode) | st.binary(), max_size=5)), 1):
        receive_input(table.room, table.room.now, 0, number, 0, encoded)
        table.tick()
        frame = table.frame(0)
        assert (frame["acks"][0] if "acks" in frame else frame["ack"]) == number
