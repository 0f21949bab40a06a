"""What the pages of leaderboards and histories cost the records service, as SQLite's archive grows."""

import random
import statistics
import tempfile
import time

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from lettrine.messages.ids import derived_id
from lettrine.messages.results import ListLeaders, ListPastGames, ListRatingPoints, PastPlayer
from lettrine.records import history, rating, results, schema
from lettrine.records.engine import engine_for, migrate
from lettrine.rules.events import Result
from lettrine.runtime.settings import Settings
from tests.bench.measure import RUNS, report
from tests.support.accounts import rated_log
from tests.support.logs import START

SIZES = (10_000, 100_000)
GAMES_A_PLAYER = 10
REGULAR = "regular"
"""The player whose history is read, who is in one game in ten."""
MINUTE_MS = 60_000
REPEATS = 20


def grow(connection, careers, numbers):
    """Write what archiving these games would, in bulk: one at a time takes minutes."""
    chance, model = random.Random(0), history.summary_of(rated_log("", "ab", (0,), 0))
    results = [Result("out", (0,), (1, 2)), Result("out", (1,), (2, 1))]
    summaries, seats, changes = [], [], []
    for number in numbers:
        pair = [f"p{each}" for each in chance.sample(range(numbers.stop // GAMES_A_PLAYER), 2)]
        players = PastPlayer(pair[0] if number % 10 else REGULAR, 400), PastPlayer(pair[1], 350)
        at, game_id = START + number * MINUTE_MS, derived_id(str(number))
        game = replace(model, id=game_id, ended_at=at, players=players, result=chance.choice(results))
        summaries.append({"game": game_id, "summary": msgspec.json.encode(game).decode()})
        seats += [{"player": each.id, "ended_at": at, "game": game_id, "public": True} for each in players]
        changes += rating.advance(careers, game, number)
    for table, rows in (
        (schema.summaries, summaries),
        (schema.seats, seats),
        (schema.rating_changes, changes),
    ):
        connection.execute(sa.insert(table), rows)
    rating.save_careers(connection, careers, {player: True for player, _ in careers})


def pages(games):
    """Return each page's query, with its arguments."""
    now, early = START + games * MINUTE_MS, (START + 1000 * MINUTE_MS, "z")
    return {
        "a leaderboard's first page": (results.list_leaders, ListLeaders("en", 0, 50), now),
        "a leaderboard's last page": (results.list_leaders, ListLeaders("en", 940, 50), now),
        "a history's first page": (history.list_games, ListPastGames(REGULAR, False, None, 20)),
        "a history's page of old games": (history.list_games, ListPastGames(REGULAR, False, early, 20)),
        "a rating chart": (results.list_points, ListRatingPoints(REGULAR, "en", 200)),
    }


def cpu_ms(engine, query, request, *more):
    runs = []
    for _ in range(RUNS):
        start = time.process_time()
        for _ in range(REPEATS):
            with engine.begin() as connection:
                assert len(query(connection, request, *more)) == request.limit
        runs.append(1000 * (time.process_time() - start) / REPEATS)
    return statistics.median(runs)


def main():
    print("Records")
    costs, careers = [], {}
    with tempfile.TemporaryDirectory() as folder:
        engine = engine_for(Settings(data=folder))
        migrate(engine)
        for had, games in zip((0, *SIZES), SIZES, strict=False):
            with engine.begin() as connection:
                grow(connection, careers, range(had, games))
            costs.append({what: cpu_ms(engine, *asked) for what, asked in pages(games).items()})
        engine.dispose()
    small, large = costs
    for what in small:
        report(f"{what}, at {SIZES[0]:,} games", small[what], "ms")
        report(f"  at {SIZES[1]:,} games", large[what], "ms", at_most=round(1.5 * small[what], 2))
