"""Every installed game through each fault, with real processes and real signals. `make chaos` times the recoveries."""

import asyncio
import signal

import pytest

from games.registry import installed_games
from tests.support.checking_player import CheckingPlayer, Crowd, eventually
from tests.support.faults import FAULTS, FragileCluster


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with FragileCluster(tmp_path_factory.mktemp("fragile")) as cluster:
        yield cluster


async def in_mid_match(servers):
    crowd = Crowd(servers)
    await asyncio.gather(*(crowd.open_room(game) for game in installed_games().values()))
    await crowd.until_all_play()
    await asyncio.sleep(1.5)
    return crowd


async def assert_nothing_lost(crowd, site, most_seconds_back):
    await eventually(lambda: any(player.resumed_at for player in crowd.players), "play to pause and resume")
    await eventually(lambda: not any(player.troubled_at for player in crowd.players), "every room to resume")
    await crowd.until_all_play()
    await crowd.finish()
    audit = crowd.audit(site)
    assert (audit["matches_lost"], audit["results_missing_or_doubled"], audit["points_taken_back"]) == (0, 0, [])
    assert most_seconds_back is None or audit["most_seconds_back"] <= most_seconds_back
    site.assert_no_tracebacks()


@pytest.mark.parametrize(
    ("statuses", "resumptions"),
    [
        ([(1, "countdown"), (1, "playing"), (1, "over"), (2, "countdown")], 0),
        ([(1, "playing"), (2, "countdown")], 0),
        ([(1, "playing"), (1, "paused"), (1, "countdown"), (1, "playing")], 1),
        ([(1, "playing"), (1, "countdown"), (1, "countdown"), (1, "playing")], 1),
    ],
)
async def test_a_checking_player_notes_each_resumption(statuses, resumptions):
    player = CheckingPlayer(["unused"], None, None, is_host=False)
    await player.stop()
    for match, phase in statuses:
        await player._take({"type": "room", "match": match, "phase": phase, "result": None})
    assert len(player.resumed_at) == resumptions


@pytest.mark.parametrize("fault", FAULTS)
async def test_matches_outlive(fragile, fault):
    await asyncio.to_thread(fragile.wait_until_whole)
    crowd = await in_mid_match(fragile.webs)
    owners = fragile.site.query("SELECT epoch FROM lobby_lease ORDER BY 1")
    await getattr(fragile, fault)()
    # How far a crash goes back depends on the machine's speed, so the chaos run measures that.
    await assert_nothing_lost(crowd, fragile.site, None if fault in ("worker_killed", "worker_frozen") else 0)

    if fault != "web_killed":
        assert {player.connections for player in crowd.players} == {1}
    if fault == "database_away":
        assert fragile.site.query("SELECT epoch FROM lobby_lease ORDER BY 1") == owners
    if fault == "worker_frozen":
        assert any("its rooms were taken over" in worker.output for worker in fragile.workers)


@pytest.mark.parametrize("stop_signal", [signal.SIGKILL, signal.SIGTERM], ids=["SIGKILL", "SIGTERM"])
async def test_matches_outlive_a_restart_of_the_embedded_server(site, stop_signal):
    server = site.serve().wait_until_playable()
    crowd = await in_mid_match([server])
    server.popen.send_signal(stop_signal)
    await asyncio.to_thread(server.popen.wait, 20)
    server.start()
    await assert_nothing_lost(crowd, site, 0 if stop_signal == signal.SIGTERM else None)
