"""`lettrine.client`, against a real server."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from websockets.sync.client import connect

from lettrine.client import Client, Clock, Refused, Tile, Unavailable, Unfair
from tests.support.accounts import PASSWORD, new_name, signed
from tests.support.api import Caller, guest
from tests.support.queue import enter, leave, own_pool, standing
from tests.support.server import LETTRINE, environment, free_port
from tests.support.waiting import wait_for
from tests.support.words import generator, lexicon

DOC = Path(__file__).parents[2] / "docs/programmers/client.md"


def play_out(game, before_turn=lambda view: None):
    for view in game.turns():
        before_turn(view)
        best = generator("en", 4).best(view.board, view.rack)
        game.move(best.tiles) if best else game.skip()
    return game


def documented(mark):
    """Return the manual's first example that holds `mark`."""
    return next(
        each for each in re.findall(r"```python\n(.*?)```", DOC.read_text(), re.DOTALL) if mark in each
    )


def pair(server, **game):
    one = Client(server.url).as_guest("Ada").create_game(**game).join()
    return one, Client(server.url).as_guest("Bo").game(one.id).join()


def test_the_documented_bot_takes_a_game_from_the_queue_and_verifies_it(server, tmp_path):
    source = documented("import")
    assert len(source.splitlines()) < 30
    (tmp_path / "en.txt").write_text("\n".join(word for word in lexicon("en") if len(word) < 6))
    variables = environment(PATH=f"{Path(LETTRINE).parent}{os.pathsep}{os.environ['PATH']}")
    command = [sys.executable, "-c", source, server.url, name := new_name(), PASSWORD]

    with subprocess.Popen(command, cwd=tmp_path, env=variables, stdout=subprocess.PIPE, text=True) as bot:
        try:
            with Client(server.url).as_guest("Ada") as client:
                game = play_out(client.find_game(bots=True))
            said = bot.stdout.readline()
        finally:
            bot.kill()
    leave(signed(Caller(server.url), "/sessions", name))

    assert said == f"{game.id} fair: True\n"
    assert [p.score > 100 for p in game.view.players if p.declared_bot] == [True]


def test_a_game_is_found_though_the_channel_opens_and_says_nothing(server, monkeypatch):
    """The channel leads to the socket of another game, in which nothing happens."""
    seeker, other, pool = guest(server), guest(server), own_pool()
    quiet = other.post("/games", {}).json()["id"]
    monkeypatch.setattr("lettrine.client.client.SILENCE_SECONDS", 0.1)
    monkeypatch.setattr(
        "lettrine.client.link.connect",
        lambda url, **options: connect(url.replace("/me/live", f"/games/{quiet}/live?after=1"), **options),
    )
    with Client(server.url, seeker.token) as client, ThreadPoolExecutor() as threads:
        found = threads.submit(client.find_game, clock=Clock(**pool["clock"]))
        wait_for(lambda: standing(seeker)["status"] == "waiting", "the ticket")
        enter(other, pool)
        game = other.join(wait_for(lambda: standing(other)["game"], "the match"))["id"]
        assert found.result(15).id == game


def test_a_game_goes_on_across_a_restart_of_the_server(sacrificial_server):
    server = sacrificial_server
    one, other = pair(server)

    def restart_once(view):
        if view.turn in (4, 5):
            server.process.kill()
            server.process.wait()
            threads.submit(server.start)

    with ThreadPoolExecutor(3) as threads:
        watched = threads.submit(
            lambda: [event["version"] for event in Client(server.url).game(one.id).events()]
        )
        played = threads.submit(play_out, other)
        play_out(one, restart_once)

    assert watched.result() == list(range(1, one.view.version + 1))
    assert one.verify()
    assert played.result().verify()


def test_a_refusal_is_raised_with_its_code_and_words(server):
    game, _ = pair(server, seed="demo")
    next(game.turns())

    with pytest.raises(Refused) as refused:
        game.move([Tile(7, 7, "P"), Tile(7, 8, "C"), Tile(7, 9, "Y")])

    assert (refused.value.code, refused.value.words) == ("invalid_words", ("PCY",))
    assert game.play("8H", "PLOY").turn == 1


def test_the_log_of_another_game_is_unfair(server, monkeypatch):
    (game, _), (another, _) = pair(server), pair(server)
    for each in (game, another):
        each.resign()
    monkeypatch.setattr(game, "log", another.log)

    with pytest.raises(Unfair, match="commitment"):
        game.verify()


def test_a_server_that_never_answers_is_given_up_on():
    with pytest.raises(Unavailable):
        Client(f"http://127.0.0.1:{free_port()}", patience=0.3).as_guest("Ada")


def test_two_programs_play_a_room_and_verify_it(server):
    def pass_twice(room, organiser):
        for view in room.rounds():
            if view.round < 3:
                room.answer([], final=True)
                assert room.result(view.round).rack == view.rack
            elif organiser:
                room.end()

    with Client(server.url) as ada, Client(server.url) as bo, ThreadPoolExecutor(1) as thread:
        mine = ada.as_guest("Ada").create_room("en").join()
        theirs = bo.as_guest("Bo").room(mine.id).join()
        playing = thread.submit(pass_twice, theirs, organiser=False)
        mine.start()
        pass_twice(mine, organiser=True)
        playing.result()
        again = ada.create_room("en", sheet=mine.sheet()).join()
        again.start()
        top = mine.result(1).top
        again.play(top.square, top.word, final=True)
        again.end()

        assert [(each.name, each.total) for each in mine.standings()] == [("Ada", 0), ("Bo", 0)]
        assert again.result(1).mine.score == top.score
        assert (mine.verify(), theirs.verify(), again.verify()) == (True, True, False)
        cancelled = ada.create_room("en").join()
        assert cancelled.end().status == "finished"
        assert cancelled.verify()
        theirs.log = again.log
        with pytest.raises(Unfair, match="saved_commitment"):
            theirs.verify()


def test_the_documented_room_is_played_to_its_end(server, capsys):
    source = documented(".rounds()")

    with Client(server.url) as client:
        exec(source, {"client": client.as_guest("Ada")})

    assert len(capsys.readouterr().out.splitlines()) > 12


def test_the_documented_analysis_solves_the_puzzle_of_the_day(server, capsys):
    with Client(server.url) as client:
        exec(documented("daily_puzzle"), {"client": client.as_guest("Ada")})

    assert capsys.readouterr().out == "True\n"
