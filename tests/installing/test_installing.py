"""The product as it is distributed, in a new environment outside the checkout."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from tests.support.api import play, started
from tests.support.server import Server
from tests.support.waiting import wait_for

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def from_a_wheel(folder):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder)
    return next(folder.glob("*.whl"))


def from_git(_folder):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter of an environment that has the locked dependencies, and nothing else."""
    folder = tmp_path_factory.mktemp("env")
    run(UV, "venv", "--python", sys.executable, folder)
    # uv fetches them in a fraction of pip's time; pip installs the product.
    run(UV, "pip", "install", "--python", folder / "bin/python", "-r", ROOT / "requirements/run.txt")
    return folder / "bin/python"


@pytest.mark.timeout(600)
@pytest.mark.parametrize("source", [from_a_wheel, from_git])
def test_a_game_is_played_on_an_installed_copy(python, source, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    # uv installs no byte code. Unless the first process to import a module keeps it, all nine compile it.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    run(UV, "pip", "uninstall", "--python", python, "lettrine")
    assert not list(python.parents[1].glob("lib/*/site-packages/lettrine"))
    run(sys.executable, "-m", "pip", "--python", python, "install", source(tmp_path))
    run(python, "-c", "import lettrine.runtime.process")

    with Server(tmp_path, command=python.with_name("lettrine")) as server:
        game, players = started(server, lexicon="fr")

        assert play(game, players)["status"] == "finished"
        page = httpx.get(f"{server.url}/games/{game}", trust_env=False).text
        script = page.split('<script type="module" src="')[1].split('"')[0]
        assert httpx.get(server.url + script, trust_env=False).status_code == 200
        if source is from_a_wheel:
            # It comes with no index, so this is built from the installed data packages.
            wait_for(lambda: players[0].get("/lexicons/en/words/cat").json()["entries"], "a sense", 300)
