"""A backup taken under load, restored into an empty stack with another kind of Redis."""

from tests.containers.stack import CLUSTER, Stack
from tests.faults.load import Load
from tests.support.api import Caller, play
from tests.support.waiting import wait_for

# As in docs/operators/deploying.md.
BACK_UP = "lettrine backup backup.zip >&2 && cat backup.zip && rm backup.zip"
RESTORE = "cat >backup.zip && lettrine restore backup.zip && rm backup.zip"


def test_a_backup_keeps_every_event_and_its_unfinished_games_can_be_played_to_the_end():
    with Stack() as old, Load(old.url, "backup", tables=6, think_seconds=0.1, mixed=False) as load:
        load.wait_for(lambda: len(load.ledger.games) > 14, "some games to end", 120)
        before = [(played, list(played.heard[0])) for played in list(load.ledger.games) if played.heard]
        turns = load.ledger.turns
        backup = old.compose("exec", "-T", "records", "sh", "-c", BACK_UP)
        assert load.ledger.turns > turns
        known = {played.game: played for played in list(load.ledger.games)}

    with Stack(CLUSTER) as new:
        new.compose("exec", "-T", "records", "sh", "-c", RESTORE, input=backup)
        spectator = Caller(new.url)

        for played, heard in before:
            restored = [(event["version"], event["hash"]) for event in spectator.events(played.game)]
            assert restored[: len(heard)] == heard
        views = {game: spectator.get(f"/games/{game}").json() for game in known}
        unfinished = [game for game, view in views.items() if view.get("status") == "playing"]
        assert unfinished
        for game in unfinished:
            players = [Caller(new.url).sharing(each) for each in known[game].players]
            assert play(game, players)["status"] == "finished"

        def verified():
            return {row["game"] for row in new.sql("SELECT game FROM audits WHERE verdict = 'verified'")}

        wait_for(lambda: verified() >= {*unfinished, *(played.game for played, _ in before)}, "audits", 60)
