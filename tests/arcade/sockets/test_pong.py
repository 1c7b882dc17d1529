"""Pong through /ws/play/, on both channel layers."""

from games.pong.court import Ball, positions
from games.pong.rules import Pong


async def test_an_input_waits_for_its_tick_and_only_then_makes_a_frame(arcade):
    left, right = await arcade.match("pong")
    await left.send("input", n=1, tick=5, data={"to": 100, "early": 0.5})
    await right.send("input", n=1, tick=1000, data={"move": 1})
    await arcade.tick(30)
    frames = [frame for frame in left.received("frame") if frame["tick"]]
    assert [(frame["tick"], frame["acks"]) for frame in frames] == [(5, [1, 0]), (8, [1, 1])]
    assert frames == [frame for frame in right.received("frame") if frame["tick"]]
    assert positions(frames[-1]["state"], 2)[1] == (212, 332)


def moves_seen(player):
    return [(frame["tick"], frame["acks"]) for frame in player.received("frame") if frame["tick"]]


async def test_a_predicted_input_brings_its_sender_a_frame_only_if_there_is_other_news(arcade):
    left, right = await arcade.match("pong")
    watcher = await arcade.join(left.code, role="spectator")
    await left.send("input", n=1, tick=2, data={"to": 100}, predicted=True)
    await left.send("input", n=2, tick=2, data={"to": 110}, predicted=True)
    await right.send("input", n=1, tick=4, data={"to": 100}, predicted=True)
    for number, player in ((3, left), (2, right)):
        await player.send("input", n=number, tick=6, data={"to": 200}, predicted=True)
    await arcade.tick(10)
    await left.send("input", n=4, tick=10, data={"to": 300}, predicted=True)
    await arcade.tick(1)
    await left.send("input", n=5, tick=100, data={"to": 400}, predicted=True)
    await arcade.tick(10)
    both, late, too_early = (6, [3, 2]), (11, [4, 2]), (19, [5, 2])
    assert moves_seen(watcher) == [(2, [2, 0]), (4, [2, 1]), both, late, too_early]
    assert moves_seen(left) == [(4, [2, 1]), both, late, too_early]
    assert moves_seen(right) == [(2, [2, 0]), both, late, too_early]


async def test_a_player_who_predicts_on_every_tick_still_gets_each_return_and_point(arcade):
    left, right = await arcade.match("pong")
    for tick in range(1, 200):
        landing = Ball(*right.last("frame")["state"][1]).landing()
        await left.send("input", n=tick, tick=tick, data={"to": landing}, predicted=True)
        await arcade.tick()
        assert left.last("frame")["state"][1] == right.last("frame")["state"][1]
    assert 0 < len(moves_seen(left)) < 10


async def test_a_match_is_played_to_seven_and_both_are_told(arcade):
    players = await arcade.match("pong")
    for player in players:
        await player.send("input", n=1, data={"move": -1})
    for _ in range(20):
        await arcade.tick(100)
    for player in players:
        result = (await player.expect("room", phase="over"))["result"]
        (winner,) = result["winners"]
        points = [event["data"]["point"] for frame in player.received("frame") for event in frame.get("events", [])]
        assert points.count(winner) == result["participants"][winner]["score"] == 7


async def test_a_key_held_when_the_link_drops_is_let_go(arcade):
    left, right = await arcade.match("pong")
    await left.send("input", n=1, data={"move": 1})
    await arcade.tick(3)
    await left.disconnect()
    await right.expect("room", phase="paused")
    await arcade.join(right.code, await arcade.guest(token=left.token))
    await arcade.wait(3.5)
    frame = right.last("frame")
    assert right.last("room")["phase"] == "playing"
    assert positions(frame["state"], 15)[1][0] == 332


async def test_moves_reach_whoever_is_in_the_room_by_then(arcade):
    left, right = await arcade.match("pong")

    async def move(number):
        await left.send("input", n=number, tick=2 * number, data={"to": 100 + number}, predicted=True)
        await arcade.tick(2)

    await move(1)
    watcher = await arcade.join(left.code, role="spectator")
    await move(2)
    await watcher.send("exit")
    await move(3)
    assert [acks for _, acks in moves_seen(right)] == [[1, 0], [2, 0], [3, 0]]
    assert [acks for _, acks in moves_seen(watcher)] == [[1, 0], [2, 0]]


async def test_inputs_follow_a_socket_out_of_its_seat_and_into_the_next(arcade):
    left, right = await arcade.match("pong")
    await left.send("input", n=1, data={"to": 100})
    await left.send("exit")
    await left.send("input", n=2, data={"to": 200})
    await left.expect("error", code="not_seated")
    await left.send("join", code=right.code)
    await arcade.wait(Pong.countdown_seconds + 1)
    await left.send("input", n=3, data={"to": 300})
    await arcade.tick(2)
    assert right.last("frame")["acks"] == [3, 0]
