"""A player's browser holds a real server to what it showed."""

import shlex
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAN_HOST
from tests.browser.replayer import Replayer
from tests.support.api import guest, play
from tests.support.server import LETTRINE, environment


@pytest.fixture
def finish(server):
    """Seat a guest through their browser, play the game out, and go on to its replay."""

    def play_as(player, visitor):
        rival = guest(server, "Bo")
        game = rival.create(lexicon="en")
        rival.join(game)
        visitor.join(game, player.name).expect_stage("playing")
        play(game, [player, rival])
        return game, Replayer(visitor).follow_final_score()

    return play_as


def run(command):
    """Run the page's command. Only the browser knows the server by its name."""
    arguments = shlex.split(command.replace(LAN_HOST, "127.0.0.1"))[1:]
    return subprocess.run([LETTRINE, *arguments], env=environment(), capture_output=True, text=True)


def test_an_honest_game_is_proved_to_its_player_and_only_consistent_to_others(visit, server, finish):
    ada = guest(server)
    game, replay = finish(ada, visit(ada))
    assert replay.page.evaluate("[isSecureContext, !!crypto.subtle]") == [False, False]
    replay.expect_verdict("proved")
    assert list(replay.checks.values()) == ["passed"] * 7
    replay.visitor.press("#show-fairness")
    expect(replay.page.get_by_role("heading", name="The draws were fair")).to_be_visible()
    expect(replay.page.locator("#report")).to_contain_text("found every draw, word and score correct")
    expect(replay.page.locator("#luck-rows tr")).to_have_count(2)
    assert shlex.split(replay.command)[3::2] == ["--commitment", "--nonce", "--head"]
    assert run(replay.command).returncode == 0

    log = ada.get(f"/games/{game}/log").content
    replay.page.goto("/replay")
    replay.drop("mine.jsonl", log)
    replay.expect_verdict("proved")
    replay.drop("cut.jsonl", b"\n".join(log.splitlines()[:9]))
    replay.expect_verdict("failed")

    stranger = Replayer(visit()).open(f"/games/{game}/replay")
    stranger.expect_verdict("consistent")
    assert [check for check, state in stranger.checks.items() if state == "passed"] == [
        "chain",
        "seed",
        "draws",
    ]


def test_a_swapped_nonce_is_caught_though_the_server_vouches_for_its_log(visit, server, finish):
    ada = guest(server)
    visitor = visit(ada)
    visitor.page.route("**/join", lambda route: route.continue_(post_data={"nonce": "the-servers-pick"}))
    _, replay = finish(ada, visitor)

    expect(replay.page.get_by_role("heading", name="This game fails the check")).to_be_in_viewport()
    expect(replay.page.locator("[data-state=failed]")).to_have_text(["Your random number was replaced."])
    expect(replay.page.locator("#report")).to_have_attribute("data-state", "passed")
    audit = run(replay.command)
    assert (audit.returncode, "the-servers-pick" in audit.stdout) == (1, True)
