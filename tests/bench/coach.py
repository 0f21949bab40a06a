"""Whether winning chances come true, and whether accuracy tells strong players from weak ones."""

import statistics
from itertools import pairwise, product

import numpy as np

from lettrine.engine.advice import advise
from lettrine.engine.chances import final_chances, odds_of
from lettrine.engine.leaves import leave_model
from lettrine.engine.levels import LEVELS
from lettrine.rules.presets import PRESETS
from scripts.learning.self_play import SelfPlay
from tests.bench.matches import bot, mean_and_error, play, top_score
from tests.bench.measure import report
from tests.unit.engine.seats import engine, position_at, reviewed, self_played, sheet_at

GAMES_BY_SCORES, GAMES_BY_ADVICE, GAMES_REVIEWED = 8000, 2000, 50
UNFITTED_SEED = 1000
TOP_SCORE = "the top score"


def calibration(title, predicted, won):
    predicted, won = np.array(predicted), np.array(won)
    tenths = np.minimum(9, (10 * predicted).astype(int))
    gaps = [100 * abs((predicted - won)[tenths == tenth].mean()) for tenth in range(10)]
    report(f"{title}: worst tenth of {len(won):,}", max(gaps), "pts", at_most=4)


def chances_by_scores(language, preset):
    rules = PRESETS[preset]
    games, odds = SelfPlay(engine(language), rules, UNFITTED_SEED), odds_of(language, rules.seven_tile_bonus)
    games.adopt(leave_model(language, rules.seven_tile_bonus))
    turns = games.games(GAMES_BY_SCORES)
    predicted = [odds.chances([lead, 0], 0, unseen)[0] for lead, unseen in turns[["lead", "unseen"]].tolist()]
    calibration(f"{language}, {preset}, by the scores", predicted, (np.sign(turns["final_lead"]) + 1) / 2)


def chances_by_advice(language):
    """Through the real rules, for the turn that is then played."""
    predicted, won = [], []
    for seed in range(GAMES_BY_ADVICE):
        seats = []
        for table in self_played(language, "club", seed):
            predicted.append(
                advise(engine(language), position_at(table), seconds=0, count=1).best[0].win_chance
            )
            seats.append(table.game.to_move)
        won += [final_chances(table.scores)[seat] for seat in seats]
    calibration(f"{language}, club, by the advice", predicted, won)


def accuracies():
    players = {level: bot("en", level) for level in LEVELS} | {TOP_SCORE: top_score("en")}
    found = {name: [] for name in players}
    for names, deal in product([LEVELS[:2], ("club", TOP_SCORE), LEVELS[3:]], range(GAMES_REVIEWED)):
        review = reviewed(sheet_at(play("en", [players[name] for name in names], deal)))
        for name, player in zip(names, review.players, strict=True):
            found[name].append(100 * player.accuracy)
    for name, each in found.items():
        mean, error = mean_and_error(each)
        report(f"{name}, within {error:.1f}", mean, "%")
    steps = [
        statistics.mean(found[b]) - statistics.mean(found[a])
        for a, b in [*pairwise(LEVELS), (TOP_SCORE, "expert")]
    ]
    report("the least step up, between levels or from the top score", min(steps), "pts", at_least=0)


def main():
    print("Winning chances, against what happened")
    for language, preset in product(("en", "fr"), PRESETS):
        chances_by_scores(language, preset)
    chances_by_advice("en")
    print(f"Accuracy, over {GAMES_REVIEWED} reviewed games each")
    accuracies()
