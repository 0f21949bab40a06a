"""The sizes that bound a tournament and its log."""

from lettrine.rules.tournament.events import TournamentCreated

MOST_PLAYERS = 2000
MOST_IN_A_ROUND_ROBIN = 64
MOST_ROUND_ROBIN_ROUNDS = 200
MOST_PAIRINGS = 50_000
"""An arena pairs nobody beyond this. The other formats cannot reach it."""
MOST_ENTRIES_EACH = 20
MOST_EVER_ENTERED = 5000
MOST_CORRECTIONS = 1000
SCORES = range(-500, 2001)


def most_players(setup: TournamentCreated) -> int:
    if setup.format == "round_robin":
        return min(MOST_IN_A_ROUND_ROBIN, MOST_ROUND_ROBIN_ROUNDS // setup.cycles)
    return MOST_PLAYERS
