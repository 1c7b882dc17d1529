"""SQLite, PostgreSQL and Redis as operators really run them."""

import os
import socket
import sqlite3
import time
from contextlib import closing

import redis

from tests.support.player import SocketPlayer, play_a_forfeit
from tests.support.services import Postgres, free_port, program, wait_until
from tests.support.site import Site, frozen

LOCK_HOLDERS = """SELECT pid FROM pg_locks JOIN pg_database ON database = oid
    WHERE locktype = 'advisory' AND datname = current_database()"""


def test_a_redis_user_with_no_channel_rights_is_told_which_it_needs(site, redis_server):
    url = redis_server.url.replace("//", "//limited:secret@")
    with redis.Redis.from_url(redis_server.url) as admin:
        admin.execute_command("ACL SETUSER limited on >secret ~* +@all resetchannels")
        refused = site.run("tickworker", REDIS_URL=url)
        (sentence,) = refused.stderr.splitlines()
        assert refused.returncode == 1
        admin.execute_command(f"ACL SETUSER limited reset on >secret {sentence.split('`')[1]}")
    play_a_forfeit(site.serve(REDIS_URL=url).wait_until_playable())


def test_the_one_server_lock_is_held_again_after_postgresql_restarts_or_its_loser_stops(tmp_path):
    postgres = Postgres()
    try:
        with Site(tmp_path, DATABASE_URL=postgres.new_database()) as site:
            first = site.serve().wait_until_playable()
            postgres.stop()
            postgres.start()
            wait_until(lambda: site.query(LOCK_HOLDERS), "the lock")
            assert "already running" in site.run("serve", "--host", "127.0.0.1", "--port", str(free_port())).stderr

            with first.frozen():
                postgres.stop()
                postgres.start()
                second = site.serve()
                wait_until(lambda: "is running" in second.output, "the second server")
            first.popen.wait(30)
            assert "Another arcade server took this database" in first.output
            second.wait_until_playable()
    finally:
        postgres.remove()


def test_behind_pgbouncer_a_server_plays_and_leaves_no_lock_behind(site, postgres_server):
    port, direct = free_port(), postgres_server.new_database()
    (site.folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres_server.port} user=arcade password={postgres_server.password}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
        "pool_mode = transaction\n" + ("user = nobody\n" if os.geteuid() == 0 else "")
    )
    site.spawn(site.folder / "pgbouncer.ini", command=[program("pgbouncer", "/usr/sbin/pgbouncer")])
    wait_until(lambda: socket.create_connection(("127.0.0.1", port)), "PgBouncer", ignoring=OSError).close()
    site.environment["DATABASE_URL"] = direct
    server = site.serve(DATABASE_URL=direct.replace(f":{postgres_server.port}/", f":{port}/")).wait_until_playable()
    play_a_forfeit(server)
    assert len(site.query(LOCK_HOLDERS)) == 1
    server.kill()
    wait_until(lambda: not site.query(LOCK_HOLDERS), "the lock to be free")
    site.assert_no_tracebacks()


def test_a_worker_replaces_a_database_connection_that_goes_silent(tmp_path, postgres_server):
    with Site(tmp_path, DATABASE_URL=postgres_server.new_database()) as site:
        server = site.serve().wait_until_playable()
        # Only the worker commits all the time. Idle, it locks no row, which a frozen backend would keep.
        committing = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query = 'COMMIT'"
        wait_until(lambda: site.query("SELECT 1 FROM lobby_lease WHERE renewed > now() + '1 day'"), "an idle worker")
        [(backend,)] = wait_until(lambda: site.query(committing), "the worker's connection")
        with frozen(backend):
            wait_until(lambda: "The database answers again" in server.output, "a new connection")
            assert "has said nothing for 5 seconds" in server.output
            play_a_forfeit(server)


def test_a_server_with_no_match_in_play_writes_nothing_and_a_cluster_can_follow_it(site, redis_server):
    server = site.serve().wait_until_playable()
    waiting = SocketPlayer(server).create("snake")
    wait_until(lambda: site.query("SELECT 1 FROM lobby_lease WHERE renewed > '3000-' AND room_count = 1"), "idleness")
    with closing(sqlite3.connect(site.folder / "data" / "arcade.sqlite3")) as database:
        before = database.execute("PRAGMA data_version").fetchone()
        # Longer than the slowest sign of life that a cluster's processes give.
        time.sleep(5.5)
        assert database.execute("PRAGMA data_version").fetchone() == before
    assert server.health()["ok"]

    server.kill()
    follower = site.serve(REDIS_URL=redis_server.url).wait_until_playable()
    SocketPlayer(follower, token=waiting.token).join(waiting.code)
    assert site.query("SELECT count(*) FROM arcade_process") == [(1,)]


def test_a_commit_on_sqlite_waits_for_the_disk(site):
    script = "from django.db import connection as c; print(*c.cursor().execute('PRAGMA synchronous').fetchone())"
    assert site.run("shell", "-v0", "-c", script).stdout == "2\n", "2 is FULL"


def test_postgresql_compresses_saved_rooms_and_parties_by_its_quick_method(cluster):
    methods = (
        "SELECT attcompression FROM pg_attribute WHERE attname = 'saved' AND attrelid::regclass::text LIKE 'lobby_%'"
    )
    assert cluster.query(methods) == [("l",), ("l",)]
