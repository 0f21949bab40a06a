"""What the benchmarks load: a warm server, and the floor."""

import asyncio
import json
import resource
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import uvloop

from lettrine.cli.run.redis_program import find_redis
from tests.bench.measure import wait_until_idle
from tests.bench.players import signed_in
from tests.bench.posting import Poster
from tests.bench.prepared import prepared_games
from tests.support.server import Server


def floor(games, *options):
    script = Path(__file__).with_name("floor.py")
    command = [sys.executable, script, "--games", str(games), "--redis-server", find_redis(), *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


@contextmanager
def warm_server(**variables):
    """Yield a new server on which a game has been played, archived and audited in each language."""

    async def warm_up(server):
        (pair,) = await signed_in(Poster(server.port), 1)
        for prepared in prepared_games()[:2]:
            await pair.sit_down(prepared)
            await pair.play()
            await pair.finish()

    prepared_games()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 60_000) if hard > 0 else 60_000, hard))
    with tempfile.TemporaryDirectory() as folder, Server(folder, **variables) as server:
        run(warm_up(server))
        wait_until_idle(server)
        yield server


def run(load, seconds=300):
    # A refused turn would leave its opponent waiting.
    return uvloop.run(asyncio.wait_for(load, seconds))
