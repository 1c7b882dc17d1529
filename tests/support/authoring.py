"""What a game's author does, outside the checkout and with no network."""

import re
import shlex
import subprocess
import tomllib
from contextlib import contextmanager

from arcade.dev.scaffold import write_game
from games.registry import ENTRY_POINT_GROUP
from tests.support.services import free_port, wait_until
from tests.support.site import ROOT, fetch

OFFLINE = ["--no-index", "--no-build-isolation", "--quiet"]


def tutorial_files():
    """The code in docs/writing-a-game.md, by the path that stands above each block."""
    page = (ROOT / "docs" / "writing-a-game.md").read_text()
    return dict(re.findall(r"^`(pairs/\S+)`\n\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL))


def run(site, *command, folder=None):
    done = subprocess.run(command, cwd=folder or site.folder, env=site.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@contextmanager
def started_game(site, environment, name):
    """`arcade startgame`, and then the command that it prints."""
    python = environment / "bin" / "python"
    printed = run(site, environment / "bin" / "arcade", "startgame", name)
    [install] = [shlex.split(line) for line in printed.splitlines() if "pip install" in line]
    assert install[0] == str(python)
    run(site, *install, *OFFLINE)
    try:
        yield site.folder / name
    finally:
        run(site, python, "-m", "pip", "uninstall", "--yes", f"party-arcade-{name}")


def workshop(site, name, **how):
    """A running `arcade dev`."""
    port = free_port()
    server = site.spawn("dev", name, "--port", str(port), port=port, **how)

    def answers():
        assert server.popen.poll() is None, server.output
        return fetch(server.url, timeout=10).status == 200

    wait_until(answers, "arcade dev", 90, ignoring=OSError)
    return server


def path_with_game(folder, name):
    """A scaffolded game as PYTHONPATH would find it, which is quicker than installing. Returns its package."""
    source = write_game(name, folder) / "src"
    metadata = source / f"{name}-0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {name}\nVersion: 0\n")
    project = tomllib.loads((source.parent / "pyproject.toml").read_text())["project"]
    target = project["entry-points"][ENTRY_POINT_GROUP][name]
    (metadata / "entry_points.txt").write_text(f"[{ENTRY_POINT_GROUP}]\n{name} = {target}\n")
    return source / name


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    draft = file.with_name(".draft")
    draft.write_text(text.replace(old, new))
    draft.replace(file)
