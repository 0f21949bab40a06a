"""A stack of the last release whose services shared one data volume, upgraded in place."""

import subprocess
from pathlib import Path

import pytest

from tests.containers.stack import BUSES, ROOT, Stack, run_in
from tests.containers.usage import add_short_list, backups_made, play_bot_to_the_end, verdict
from tests.support.api import best_turn, guest, my_turn_or_the_end, play, started
from tests.support.waiting import wait_for

RELEASE = "298cc19"

pytestmark = pytest.mark.skipif(
    subprocess.run(["git", "cat-file", "-e", RELEASE], cwd=ROOT, capture_output=True).returncode != 0,
    reason="this clone's history does not hold the release",
)


def start_release(stack, folder):
    """Start the release's Compose file under `stack`'s name, with this tree as the operator's clone."""
    tree = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
    old = Stack(**stack.variables | {"LETTRINE_IMAGE": f"lettrine-test:{RELEASE}"})
    old.project = stack.project
    old.compose_file_name = [str(folder / name) for name in old.compose_file_name]
    old.compose("build")
    old.compose("--project-directory", str(ROOT), "up", "--wait")
    return old


def test_lists_games_waiting_jobs_and_backups_outlive_an_upgrade_to_pools_and_two_buses(tmp_path):
    stack = Stack(BUSES, LETTRINE_REPLICAS="1", LETTRINE_BACKUPS="on")
    try:
        old = start_release(stack, tmp_path)
        add_short_list(old)
        unfinished, players = started(stack, lexicon="short")
        before = play(unfinished, players, 4)
        player = guest(stack)
        against_bot = player.create(bots=["club"], lexicon="short")
        player.join(against_bot)
        view = my_turn_or_the_end(player, against_bot)
        (backup,) = wait_for(lambda: backups_made(*stack.containers("backups")), "a backup", 120)
        # A bot's turn and an audit are left waiting.
        old.compose("kill", "workers")
        player.take(against_bot, best_turn(view))
        unaudited, others = started(stack, lexicon="short")
        play(unaudited, others)

        stack.start()

        assert players[0].view(unfinished)["hash"] == before["hash"]
        assert play(unfinished, players)["status"] == "finished"
        assert all(each["score"] > 0 for each in play_bot_to_the_end(player, against_bot)["players"])
        assert [verdict(player, game) for game in (unfinished, against_bot, unaudited)] == ["verified"] * 3
        assert not player.get("/lexicons/short/words/HOUSE").json()["valid"]
        wait_for(lambda: stack.sql("SELECT 1 FROM lexicon_names WHERE name = 'short'"), "the list's name")
        (backups,) = stack.containers("backups")
        assert Path(backup).name in run_in(backups, "cat", "/data/backups.json")
        assert Path(backup).name in run_in(backups, "ls", "/backups")
        stack.compose("run", "--rm", "--no-TTY", "records", "lettrine", "doctor")
    finally:
        stack.stop()
