"""Ctrl+C and SIGTERM at awkward moments."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.pictures import picture, write_files
from tests.support.services import wait_until
from tests.support.site import MANAGE, ROOT

PROGRAM = """
import asyncio, signal, time
from arcade.process import running, stopping

def ctrl_c(*_):
    signal.raise_signal(signal.SIGINT)

async def retry_for_ever():
    try:
        signal.raise_signal(signal.SIGTERM)
        await asyncio.sleep(200)
    finally:
        print("cleared up")

async def stop_in_order():
    asked = asyncio.Event()
    running.on_stop_signal(asked.set)
    ctrl_c(), ctrl_c()
    await asked.wait()
    print("cleared up")

with stopping.on_signals():
    {}
    time.sleep(200)
"""


@pytest.mark.parametrize(
    ("moment", "status", "output"),
    [
        ("type('InAFinalizer', (), {'__del__': ctrl_c})()", 130, ""),
        ("type('InAnImport', (), {'field': type('Field', (), {'__set_name__': ctrl_c})()})", 130, ""),
        ("running.run(retry_for_ever())", 143, "cleared up\n"),
        ("running.run(stop_in_order()); ctrl_c(); exit()", 0, "cleared up\n"),
        ("stopping.PATIENCE_SECONDS = 0; stopping.in_order(int); ctrl_c()", 1, "Stopping took too long"),
    ],
)
def test_a_signal_always_ends_the_process_with_no_traceback(moment, status, output):
    command = [sys.executable, "-c", PROGRAM.format(moment)]
    finished = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (finished.returncode, finished.stdout.partition(",")[0]) == (status, output)


def test_ctrl_c_in_the_first_start_and_in_an_import_is_clean_and_the_next_start_works(new_site):
    server = new_site.serve()
    wait_until(lambda: "Setting up the database" in server.output)
    server.popen.send_signal(signal.SIGINT)
    assert server.popen.wait(20) == 130

    logos = write_files(new_site.folder / "logos", {f"Logo {number}.png": picture(str(number)) for number in range(60)})
    command = [*MANAGE, "importbrands", logos, "--deck", "New"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=new_site.environment, start_new_session=True, **pipes) as importing:
        assert "added" in importing.stdout.readline()
        # A terminal signals the whole group.
        os.killpg(importing.pid, signal.SIGINT)
        errors = importing.communicate()[1].splitlines()
        assert ([line for line in errors if " INFO " not in line], importing.returncode) == ([], 130)
    assert server.start().wait_until_playable().stop() == 0
    new_site.assert_no_tracebacks()


def test_a_stopped_server_leaves_all_its_data_in_the_one_file(new_site):
    server = new_site.serve().wait_until_playable()
    assert server.stop() == 0
    files = {file.name for file in (new_site.folder / "data").iterdir()}
    assert files & {"arcade.sqlite3", "arcade.sqlite3-wal"} == {"arcade.sqlite3"}
