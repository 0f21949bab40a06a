"""Keep the checked-out commit as a release: `python -m tests.support.release.capture`.

Redis 7.0 must be the `redis-server` on PATH, since every later one can read its files.
"""

import subprocess
import sys
import tempfile
import zipfile
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import httpx

from lettrine.lexicons.builtin import shipped
from tests.support.api import Caller
from tests.support.release.answers import answer_to
from tests.support.release.commands import describe_commands, installed_app
from tests.support.release.files import FIXTURES, ROOT, run_command, write_json, write_zip
from tests.support.release.playing import audit_of
from tests.support.release.scenario import (
    ACCOUNTS,
    ADDED_LEXICON,
    BANNED,
    INVENTED_WORD,
    Scenario,
    password_of,
)
from tests.support.release.signatures import describe_packages
from tests.support.server import Server
from tests.support.shifted_clock import variables_for_date

DATE = int(datetime(2021, 1, 1, 12, tzinfo=UTC).timestamp())
"""So long ago that everything has expired: if the clock is not shifted, the tests fail at once."""


def main():
    if "v=7.0." not in _output("redis-server", "--version"):
        sys.exit("Put Redis 7.0 first on PATH.")
    if _output("git", "status", "--porcelain", "services", "shared"):
        sys.exit("The product has changes that are not committed.")
    release = FIXTURES / f"release-{_output('git', 'rev-parse', '--short=7', 'HEAD')}"
    release.mkdir(exist_ok=True)
    write_json(release / "commands.json.xz", describe_commands(installed_app()))
    write_json(release / "signatures.json.xz", describe_packages())
    write_zip(release / "client.zip", client_modules())
    with tempfile.TemporaryDirectory() as scratch:
        capture_server(release, Path(scratch))
    print(f"Captured {release.name}.")


def client_modules():
    """Return the source of each module of ours that `lettrine.client` loads."""
    program = (
        "import sys, lettrine.client\n"
        "for name, module in sys.modules.items():\n"
        "    if name.startswith('lettrine.'): print(module.__file__)"
    )
    files = sorted(map(Path, _output(sys.executable, "-c", program).splitlines()))
    modules = {str(file.relative_to(ROOT / "shared")): file.read_bytes() for file in files}
    # As a namespace package, `lettrine` would take a missing module from the working tree.
    return {"lettrine/__init__.py": b""} | modules


def capture_server(release, scratch):
    clock = variables_for_date(DATE, scratch)
    with Server(scratch, **clock) as server:
        command = partial(run_command, server, clock)
        openapi = httpx.get(f"{server.url}/schema/openapi.json", trust_env=False).raise_for_status()
        scenario = Scenario(server, command)
        scenario.add_lexicon()
        scenario.finish_games()
        scenario.start_games()
        scenario.make_offers()
        scenario.block_and_ban()
        # Before the stop, after which clocks are credited.
        open_games = record_open_games(scenario, server)
        with server.paused("records"):
            scenario.finish_the_last_game()
            command("backup", scratch / "backup.zip")
            server.stop()
    write_json(release / "openapi.json.xz", openapi.json())
    write_zip(release / "data.zip", _without_built_in_lists(_files_in(server.data)))
    with zipfile.ZipFile(scratch / "backup.zip") as backup:
        saved = {name: backup.read(name) for name in backup.namelist()}
    write_zip(release / "backup.zip", _without_built_in_lists(saved))

    # The release itself says what becomes of the game that it had not archived.
    with server:
        audit_of(Caller(server.url), scenario.games["not yet archived"])
        answers = record_answers(scenario, server, open_games)
    write_json(release / "answers.json.xz", {"answers": answers, "open_games": open_games})
    players = {
        name: {
            "id": each.id,
            "token": each.token,
            "password": password_of(name) if name in ACCOUNTS else None,
        }
        for name, each in scenario.players.items()
    }
    write_json(release / "contents.json", {"date": DATE, "players": players, "games": scenario.games})


def record_open_games(scenario, server):
    """Return, for each game that is not over, its view and events for each player and a spectator."""
    return {
        label: {
            name: {"view": caller.view(game), "events": caller.events(game)}
            for name, caller in _readers(scenario, server, game).items()
        }
        for label, game in scenario.games.items()
        if label != "not yet archived" and Caller(server.url).view(game)["status"] in ("waiting", "playing")
    }


def record_answers(scenario, server, open_games):
    """Return answers by who asked, then by path. The spectator's name is empty."""
    paths = {name: ["/me", "/me/blocks", "/me/games"] for name in scenario.players if name != BANNED}
    paths[""] = ["/games", "/leaderboards/en", "/leaderboards/fr"]
    paths[""] += [f"/lexicons/{ADDED_LEXICON}/words/{word}" for word in (INVENTED_WORD, "HOUSE")]
    for name, player in scenario.players.items():
        paths[""] += [f"/players/{player.id}{end}" for end in ("", "/games", "/ratings/en", "/ratings/fr")]
        if name != BANNED:
            paths[name].append(f"/players/{player.id}/games")
    for label, game in scenario.games.items():
        ends = ["/table"] if label in open_games else ["/table", "", "?version=2", "/events"]
        for name in _readers(scenario, server, game):
            paths[name] += [f"/games/{game}{end}" for end in ends]
        if label not in open_games:
            paths[""] += [f"/games/{game}/{end}" for end in ("log", "audit", "ratings")]
    callers = scenario.players | {"": Caller(server.url)}
    for name, asked in paths.items():
        for path in asked:
            callers[name].insist("GET", path).raise_for_status()
    return {name: {path: answer_to(callers[name], path) for path in asked} for name, asked in paths.items()}


def _readers(scenario, server, game):
    spectator = Caller(server.url)
    seated = {player["id"] for player in spectator.view(game)["players"]}
    players = {name: each for name, each in scenario.players.items() if each.id in seated and name != BANNED}
    return players | {"": spectator}


def _files_in(folder):
    """Return the data, without the log and the locks, which describe this machine."""
    files = [*folder.glob("records.sqlite"), *folder.glob("records.sqlite-wal")]
    files += [*folder.glob("redis/*/*"), *folder.glob("lexicons/*/*")]
    return {str(file.relative_to(folder)): file.read_bytes() for file in sorted(files)}


def _without_built_in_lists(files):
    built_in = {f"lexicons/lists/{info.sha256}.txt.gz" for info in shipped().values()}
    return {name: content for name, content in files.items() if name not in built_in}


def _output(*command):
    return subprocess.run(command, cwd=ROOT, check=True, capture_output=True, text=True).stdout.strip()


if __name__ == "__main__":
    main()
