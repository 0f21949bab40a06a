"""Today's server, on the data that a release left and with the client that it shipped.

Each release starts two servers, one on its folder and one on its backup. The tests change their
server, so what it answered when it opened is read once, before any of them.
"""

import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

import lettrine.lexicons.builtin
from lettrine.streams import keys
from tests.support.api import Caller, guest, my_turn_or_the_end, refusal, turn
from tests.support.release.answers import answer_to, differences
from tests.support.release.files import RELEASES, ROOT, read_json, run_command, unzip
from tests.support.release.openapi import openapi_breaks
from tests.support.release.playing import audit_of, play_on, short_turn
from tests.support.server import Server, environment
from tests.support.shifted_clock import variables_for_date
from tests.support.waiting import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the clock is shifted with LD_PRELOAD")

STOPPED_SECONDS = 3600
"""Longer than the live clock, which must be given the time back, and shorter than a rematch offer."""
LISTS_OF_GAMES = ("/me/games", "/games")
PLAYED_OUT = ("rated", "against a bot")
RESIGNED = ("no clock", "correspondence clock", "live clock", "added lexicon")
"""The other games under way are resigned after a few turns, which costs far less."""


class Upgraded:
    """A running server with a release's data. Players go by name, and games by their label."""

    def __init__(self, release, server, clock):
        self.release, self.server, self.clock = release, server, clock
        contents, recorded = read_json(release / "contents.json"), read_json(release / "answers.json.xz")
        self.games, self.players = contents["games"], contents["players"]
        self.recorded, self.open_games = with_the_ban_hidden(recorded["answers"]), recorded["open_games"]

    def caller(self, name=""):
        """Return a player with their old token, or else a spectator."""
        caller = Caller(self.server.url)
        if name:
            caller.id = self.players[name]["id"]
            caller.headers = {"Authorization": f"Bearer {self.players[name]['token']}"}
        return caller

    def players_in(self, label):
        return [self.caller(name) for name in self.open_games[label] if name]

    def wait_until_rated(self, label):
        path = f"/games/{self.games[label]}/ratings"
        wait_for(lambda: answer_to(self.caller(), path).get("ratings"), f"the ratings of the game {label!r}")

    def read_everything(self):
        self.wait_until_rated("not yet archived")
        audit_of(self.caller(), self.games["not yet archived"])
        banned = f"/players/{self.players['Mal']['id']}"
        wait_for(lambda: answer_to(self.caller(), banned)["name"] != "Mal", "the ban to hide the name")
        self.answers = {
            (name, path): self._answer(name, path) for name, paths in self.recorded.items() for path in paths
        }
        for label, readers in self.open_games.items():
            for name, old in readers.items():
                for end in ("", f"?version={old['view']['version']}", "/events"):
                    self.answers[name, label, end] = answer_to(
                        self.caller(name), f"/games/{self.games[label]}{end}"
                    )

    def _answer(self, name, path):
        if path in LISTS_OF_GAMES:
            # A server may have to work its lists out again. If it never does, a test says how they differ.
            wanted = ids_in(self.recorded[name][path])
            with suppress(TimeoutError):
                wait_for(lambda: ids_in(answer_to(self.caller(name), path)) == wanted, path, 10)
        return answer_to(self.caller(name), path)


def with_the_ban_hidden(answers):
    """A release showed a banned player's name, which is the one thing that must now be answered otherwise."""
    return json.loads(re.sub(r"\bMal\b", "Banned player", json.dumps(answers, ensure_ascii=False)))


def ids_in(answer):
    return sorted(view["id"] for view in answer["games"]) if "games" in answer else answer


@pytest.fixture(
    scope="module",
    params=[(release, source) for release in RELEASES for source in ("folder", "backup")],
    ids=lambda param: f"{param[0].name}-{param[1]}",
)
def upgraded(request, tmp_path_factory):
    (release, source), folder = request.param, tmp_path_factory.mktemp("release")
    clock = variables_for_date(read_json(release / "contents.json")["date"] + STOPPED_SECONDS, folder)
    server = Server(folder, **clock)
    if source == "folder":
        unzip(release / "data.zip", server.data)
    else:
        run_command(server, clock, "restore", release / "backup.zip")
    with server:
        opened = Upgraded(release, server, clock)
        opened.read_everything()
        yield opened


def test_the_api_still_has_all_that_the_release_described(upgraded):
    today = httpx.get(f"{upgraded.server.url}/schema/openapi.json", trust_env=False).json()

    assert openapi_breaks(read_json(upgraded.release / "openapi.json.xz"), today) == []


def test_old_tokens_get_every_answer_that_the_release_gave(upgraded):
    assert [
        f"for {name or 'a spectator'}, {difference}"
        for name, paths in upgraded.recorded.items()
        for path, old in paths.items()
        if path not in LISTS_OF_GAMES
        for difference in differences(old, upgraded.answers[name, path], path)
    ] == []


def test_no_key_of_an_older_layout_is_left(upgraded):
    older = [*map(keys.older_feed, keys.PARTITIONS), keys.OLDER_TICKETS, *keys.OLDER_TICKET_LISTS]
    with upgraded.server.redis() as store:
        wait_for(lambda: not store.exists(*older), "the older keys to go")


def test_everybody_has_the_same_games_listed(upgraded):
    for name, paths in upgraded.recorded.items():
        for path in paths.keys() & LISTS_OF_GAMES:
            assert ids_in(upgraded.answers[name, path]) == ids_in(paths[path]), (name, path)


def test_open_games_are_as_they_were_left_but_for_time_given_back(upgraded):
    for label, readers in upgraded.open_games.items():
        for name, old in readers.items():
            view, version = old["view"], old["view"]["version"]
            events = upgraded.answers[name, label, "/events"]["events"]
            moving = ("clock", "version", "hash", "at") if view["clock"] else ()
            still = {field: value for field, value in view.items() if field not in moving}

            assert list(differences(old["events"], events[:version], label)) == []
            assert {event["type"] for event in events[version:]} <= {"clock_credited"}, label
            assert list(differences(still, upgraded.answers[name, label, ""], label)) == []
            then = upgraded.answers[name, label, f"?version={version}"]
            assert list(differences(view | {"clock": then["clock"]}, then, label)) == []


@pytest.mark.parametrize("label", ["live clock", "correspondence clock"])
def test_a_clock_is_not_charged_for_the_time_that_the_server_was_stopped(upgraded, label):
    before = upgraded.open_games[label][""]["view"]["clock"]["remaining_ms"]
    after = upgraded.answers["", label, ""]["clock"]["remaining_ms"]

    assert after == pytest.approx(before, abs=5 * 60_000)


def test_old_passwords_sign_in_unless_their_account_is_banned(upgraded):
    for name, player in upgraded.players.items():
        if player["password"]:
            answer = upgraded.caller().post("/sessions", {"name": name, "password": player["password"]})
            if name == "Mal":
                assert refusal(answer) == (403, "forbidden")
            else:
                assert answer.raise_for_status().json()["id"] == player["id"]
    assert refusal(upgraded.caller("Mal").get("/me/games")) == (401, "unauthenticated")


def test_an_old_token_is_listed_as_a_device_and_links_another(upgraded):
    gus = upgraded.caller("Gus")
    (device,) = gus.get("/me/devices").json()["devices"]
    code = gus.post("/me/device-links").json()["code"]

    assert device["current"]
    assert upgraded.caller().post("/sessions", {"code": code}).json()["id"] == gus.id


def test_the_block_still_holds_both_ways(upgraded):
    game = upgraded.games["resigned, before a block"]
    for name, other in (("Ada", "Fay"), ("Fay", "Ada")):
        player = upgraded.caller(name)

        assert refusal(player.post("/challenges", {"name": other})) == (403, "forbidden")
        assert refusal(player.post(f"/games/{game}/rematch")) == (403, "forbidden")
        assert refusal(player.post(f"/games/{game}/chat", {"text": "Hello"})) == (403, "forbidden")


@pytest.mark.parametrize(
    ("label", "name"), [("invitation", "Dee"), ("rematch", "Chloé"), ("waiting for a player", "Gus")]
)
def test_a_game_that_was_waiting_starts_when_its_player_joins(upgraded, label, name):
    assert upgraded.caller(name).join(upgraded.games[label])["status"] == "playing"


def test_accepting_the_rematch_finds_the_game_that_was_offered(upgraded):
    offer = upgraded.caller("Chloé").post(f"/games/{upgraded.games['rated, resigned']}/rematch")

    assert offer.raise_for_status().json()["id"] == upgraded.games["rematch"]


@pytest.mark.parametrize("label", PLAYED_OUT + RESIGNED)
def test_a_game_under_way_plays_on_to_a_clean_audit(upgraded, label):
    game, players = upgraded.games[label], upgraded.players_in(label)

    view = play_on(game, players, 4 if label in RESIGNED else 1000)
    if label in RESIGNED:
        view = players[0].take(game, turn("resign", view["turn"]))

    assert view["status"] == "finished"
    assert audit_of(players[0], game)["verdict"] == "verified"
    if label == "rated":
        upgraded.wait_until_rated(label)


def test_a_new_game_gets_todays_list_and_carries_on_the_ratings_made_with_the_old_one(upgraded):
    players = upgraded.players_in("rated")
    charts = [f"/players/{player.id}/ratings/en" for player in players]
    before = [answer_to(upgraded.caller(), chart)["points"] for chart in charts]
    invitation = {"name": "Eve", "rated": True, "lexicon": "en"}
    game = players[0].post("/challenges", invitation).raise_for_status().json()["id"]
    for player in players:
        player.join(game)
    view = players[0].view(game)
    # A game counts once both have laid a tile, and a rack may have no short word.
    while view["status"] == "playing" and not all(seat["score"] for seat in view["players"]):
        view = play_on(game, players, 1)
    players[0].take(game, turn("resign", view["turn"]))

    changes = wait_for(lambda: answer_to(players[0], f"/games/{game}/ratings").get("ratings"), "its ratings")
    created = answer_to(players[0], f"/games/{game}/events")["events"][0]
    assert created["lexicon_sha256"] == lettrine.lexicons.builtin.shipped()["en"].sha256
    assert sorted(change["before"]["rating"] for change in changes) == sorted(
        points[-1]["rating"] for points in before
    )


def test_the_audit_command_verifies_every_game_that_the_release_finished(upgraded):
    finished = [game for label, game in upgraded.games.items() if label not in upgraded.open_games]
    addresses = [f"{upgraded.server.url}/games/{game}" for game in finished]

    said = run_command(upgraded.server, upgraded.clock, "audit", "--json", *addresses)

    assert [json.loads(line)["verdict"] for line in said.splitlines()] == ["verified"] * len(finished)


def test_rebuilding_the_ratings_gives_the_values_that_the_release_had(upgraded):
    said = run_command(upgraded.server, upgraded.clock, "ratings", "rebuild")

    assert re.search(r"changed: 0\b", said), said
    # Another test may have finished their rated game, which adds a point to their charts.
    playing = [player.id for player in upgraded.players_in("rated")]
    for path, old in upgraded.recorded[""].items():
        has_played = any(player in path for player in playing)
        if "/ratings" in path:
            new = answer_to(upgraded.caller(), path)
            if has_played:
                del new["points"][len(old["points"]) :]
            assert list(differences(old, new, path)) == []
        elif re.fullmatch(r"/players/[^/]+", path) and not has_played:
            assert (
                list(differences({"ratings": old["ratings"]}, answer_to(upgraded.caller(), path), path)) == []
            )
    assert upgraded.recorded[""][f"/games/{upgraded.games['rated, resigned at turn 0']}/ratings"]["ratings"]


def test_the_released_client_plays_a_game_from_the_queue_and_verifies_its_log(upgraded, tmp_path):
    unzip(upgraded.release / "client.zip", tmp_path)
    (tmp_path / "lettrine/lexicons/data").symlink_to(lettrine.lexicons.builtin.FOLDER)
    opponent, seconds = guest(upgraded.server), 900
    opponent.post("/queue", {"lexicon": "en", "clock": {"base_seconds": seconds}}).raise_for_status()

    with subprocess.Popen(
        [
            sys.executable,
            "-P",
            ROOT / "tests/support/release/client_program.py",
            upgraded.server.url,
            str(seconds),
        ],
        env=environment(PYTHONPATH=str(tmp_path), no_proxy="*"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as program:
        try:
            ending = play_against(program, opponent)
        finally:
            program.kill()

    assert Path(ending.pop("client")).is_relative_to(tmp_path)
    assert ending == {"status": "finished", "last_event": "game_ended", "verified": True}


def play_against(program, opponent):
    """Play both sides, one through the program. Return its last line."""

    def next_line():
        line = program.stdout.readline()
        assert line, "The released client has stopped. Its error is in the captured output."
        return json.loads(line)

    game = wait_for(lambda: opponent.get("/queue").json()["game"], "a match")
    opponent.join(game)
    view = wait_for(lambda: (seen := opponent.view(game))["status"] != "waiting" and seen, "the start")
    while view["status"] == "playing":
        if view["to_move"] == view["seat"]:
            view = opponent.take(game, short_turn(view))
        else:
            print(json.dumps(short_turn(next_line())), file=program.stdin, flush=True)
            view = my_turn_or_the_end(opponent, game)
    return next_line()
