"""Counting results and ratings again, from the logs and the order in which the server rated them."""

from collections import Counter, defaultdict
from math import isclose

from lettrine.ratings.career import Career


def recount(stack, logs):
    """Say how the database differs from `logs`, which are every finished game's events, by game."""
    ended = {game: events for game, events in logs.items() if events and events[-1]["type"] == "game_ended"}
    yield from _results(stack, ended)
    order = [row["game"] for row in stack.sql("SELECT game FROM rated_games ORDER BY number")]
    rated = [game for game, events in ended.items() if events[0].get("rated")]
    if Counter(order) != Counter(rated):
        yield f"{len(rated)} rated games were played, and {len(order)} were rated"
        return
    careers = defaultdict(Career)
    for game in order:
        _rate(careers, ended[game])
    stored = {(row["player"], row["lexicon"]): row for row in stack.sql("SELECT * FROM ratings")}
    for key in stored.keys() | careers.keys():
        row, career = stored.get(key), careers[key]
        if not row or row["games"] != career.games or not isclose(row["rating"], career.rating.rating):
            yield f"{key} has {row}, and the logs give {career}"


def _players(events):
    return {event["seat"]: event["player"] for event in events if event["type"] == "player_joined"}


def _rate(careers, events):
    winners, at = events[-1]["result"]["winners"], events[-1]["at"]
    keys = {seat: (player, events[0]["lexicon"]) for seat, player in _players(events).items()}
    before = {seat: careers[key] for seat, key in keys.items()}
    for seat, key in keys.items():
        careers[key] = before[seat].after_game(before[1 - seat], (seat in winners) / len(winners), at)


def _results(stack, ended):
    played = Counter(player for events in ended.values() for player in _players(events).values())
    counted = {
        row["id"]: row["games"] for row in stack.sql("SELECT id, wins + draws + losses AS games FROM players")
    }
    for player, count in played.items():
        if counted.get(player) != count:
            yield f"{player} finished {count} games, and is counted {counted.get(player)}"
