"""What holds of the pairings of any tournament."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from random import Random

import pytest
import rustworkx

from lettrine.rules.tournament.events import Bye, Paired
from lettrine.rules.tournament.orders import Withdraw
from lettrine.rules.tournament.pairing import WHOLE_FIELD
from lettrine.tournament_model.kind import TOURNAMENT
from tests.support.tournaments import Hall

every_size = pytest.mark.parametrize("players", range(3, 65))


def played_out(hall, random, comings_and_goings):
    """Return the tournament just before each round was paired, with that round's pairings."""
    hall.start()
    while hall.tournament.status == "playing":
        if random.random() < comings_and_goings:
            leaver = random.choice(hall.tournament.active).player
            hall.order(Withdraw(leaver, leaver))
        if random.random() < comings_and_goings / 2 and hall.tournament.setup.format == "swiss":
            hall.enter(f"late{hall.tournament.round}")
        hall.play_round(random)
    steps = pairwise(hall.steps)
    return [
        (before.tournament, line.event.pairings)
        for (_, before), (line, _) in steps
        if isinstance(line.event, Paired)
    ]


def meetings_in(tournament):
    return Counter(frozenset(each.players) for each in tournament.pairings.values() if len(each.players) == 2)


def can_all_meet_anew(players, met):
    graph = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    fresh = [
        (a, b)
        for a, b in combinations(range(len(players)), 2)
        if not met[frozenset((players[a], players[b]))]
    ]
    graph.add_edges_from_no_data(fresh)
    return 2 * len(rustworkx.max_weight_matching(graph, max_cardinality=True)) == len(players)


def least_difference(players, wins, met):
    """Try every way to pair the players with no repeat."""

    @cache
    def least(left):
        if not left:
            return 0
        first, *others = left
        ways = [o for o in others if not met[frozenset((first, o))]]
        costs = [(wins[first] - wins[o]) ** 2 + least(tuple(p for p in others if p != o)) for o in ways]
        return min(costs, default=float("inf"))

    return least(tuple(players))


@every_size
def test_a_swiss_pairs_everybody_once_a_round_with_no_repeat_or_second_bye_that_could_be_avoided(players):
    random = Random(players)
    hall = Hall("swiss", players, seed=str(players), rounds=min(players + 1, 9))
    rounds = played_out(hall, random, comings_and_goings=0.4)
    assert len(rounds) == hall.tournament.rounds or hall.tournament.reason == "deserted"
    for before, pairings in rounds:
        active, met = {each.player: each.tally for each in before.active}, meetings_in(before)
        assert sorted(player for each in pairings for player in each.players) == sorted(active)
        byes = [each.players[0] for each in pairings if isinstance(each.outcome, Bye)]
        assert len(byes) == len(active) % 2
        for player in byes:
            claims = {name: (tally.byes, tally.wins, tally.spread) for name, tally in active.items()}
            assert claims[player] == min(claims.values())
        games, playing = [p.players for p in pairings if not p.outcome], [p for p in active if p not in byes]
        repeats = any(met[frozenset(each)] for each in games)
        assert repeats == (not can_all_meet_anew(playing, met))
        if len(playing) <= 12 and not repeats:
            wins = {player: active[player].wins for player in playing}
            assert sum((wins[a] - wins[b]) ** 2 for a, b in games) == least_difference(playing, wins, met)
        for each in (p for p in pairings if not p.outcome):
            one, other = (active[player].starts for player in each.players)
            assert each.first == (None if one == other else 0 if one < other else 1)


@every_size
def test_a_round_robin_is_complete_for_those_who_stay(players):
    cycles = 2 if players < 9 else 1
    hall = Hall("round_robin", players, seed=str(players), cycles=cycles)
    rounds = played_out(hall, Random(players), comings_and_goings=0 if players % 3 == 0 else 1 / players)
    for before, pairings in rounds:
        paired = Counter(player for each in pairings for player in each.players)
        assert {paired[each.player] for each in before.active} == set(paired.values()) == {1}
        assert all(
            each.outcome for each in pairings if not all(before.competitors[p].active for p in each.players)
        )
    met, stayed = meetings_in(hall.tournament), hall.tournament.active
    if hall.tournament.reason == "played":
        assert {met[frozenset((a.player, b.player))] for a, b in combinations(stayed, 2)} == {cycles}
        assert {each.tally.byes for each in stayed} == {cycles * (players % 2)}
    else:
        assert len(stayed) < 2


@pytest.mark.parametrize("players", [3, 4, 5, 17, 64])
def test_an_arena_pairs_all_who_are_free_at_once_and_never_twice_running(players):
    random, hall = Random(players), Hall("arena", players, duration_ms=60_000).start()
    for _ in range(150):
        hall.record(random.choice(hall.tournament.unfinished), random.choice([-30, 0, 30]))
        busy = Counter(player for each in hall.tournament.unfinished for player in each.players)
        assert set(busy.values()) == {1}
        free = [each for each in hall.tournament.active if each.player not in busy]
        last = {each.player: hall.pairing_of(each.player).players if each.pairings else () for each in free}
        assert all(a in last[b] or b in last[a] for a, b in combinations(last, 2))
        if not hall.tournament.pending:
            break
    for competitor in hall.tournament.active:
        own = [frozenset(each.players) for each in hall.tournament.pairings_of(competitor)]
        assert all(one != following for one, following in pairwise(own))


def test_a_field_too_large_to_weigh_whole_still_has_no_repeat_and_pairs_equal_wins():
    hall = Hall("swiss", 2 * WHOLE_FIELD + 1, rounds=5)
    rounds = played_out(hall, Random(1), comings_and_goings=0)
    assert set(meetings_in(hall.tournament).values()) == {1}
    before, pairings = rounds[-1]
    wins = [{before.competitors[player].tally.wins for player in each.players} for each in pairings]
    assert sum(len(each) > 1 for each in wins) < len({each.tally.wins for each in before.active})


def test_the_last_rounds_pair_first_with_second_even_if_they_have_met():
    hall = Hall("swiss", 5, rounds=4, king_of_the_hill_rounds=2)
    for before, pairings in played_out(hall, Random(3), comings_and_goings=0)[2:]:
        merits = [
            (t.wins, t.spread) for p in pairings[:2] for t in (before.competitors[x].tally for x in p.players)
        ]
        assert merits == sorted(merits, reverse=True)
    two = Hall("swiss", 2, rounds=3, king_of_the_hill_rounds=3)
    assert len(played_out(two, Random(3), comings_and_goings=0)) == 3


@pytest.mark.parametrize("format", ["swiss", "round_robin"])
def test_pairings_follow_from_the_seed_and_the_stored_log_folds_to_the_same_tournament(format):
    halls = [Hall(format, 9, seed=seed) for seed in ("one", "one", "other")]
    first, again, other = ([pairings for _, pairings in played_out(hall, Random(0), 0.3)] for hall in halls)
    assert first == again != other
    assert TOURNAMENT.fold(line.text for line, _ in halls[0].steps)[-1][1] == halls[0].history
