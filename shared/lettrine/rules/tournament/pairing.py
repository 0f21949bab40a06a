"""Who meets whom next, under each format. The same tournament always gives the same answer."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from lettrine.rules.tournament.events import Bye, NoShow, Pairing
from lettrine.rules.tournament.matching import cheapest_pairs
from lettrine.rules.tournament.standings import listed, merit
from lettrine.rules.tournament.state import Competitor, Tournament

Meeting = tuple[Competitor, ...]
"""Two players, or one who has the bye."""
NameGame = Callable[[str, int, tuple[str, ...]], str]
"""Returns a game's id, given its tournament's, the number of its pairing, and its players."""

WHOLE_FIELD = 128
"""Up to this many players, a Swiss round weighs every pair. Beyond, it starts with those of nearby rank."""
NEARBY = 16


def next_meetings(tournament: Tournament, round: int) -> list[Meeting]:
    setup = tournament.setup
    if setup.format == "round_robin":
        return _round_robin(tournament, round)
    if setup.format == "arena":
        return _arena(tournament)
    ranked = _by_rank(tournament, tournament.active, round)
    candidates = _bye_candidates(tournament, ranked) if len(ranked) % 2 else []
    if round > (tournament.rounds or 0) - setup.king_of_the_hill_rounds:
        playing = [each for each in ranked if each not in candidates[-1:]]
        return [*zip(playing[::2], playing[1::2], strict=True), *[(each,) for each in candidates[-1:]]]
    return _swiss(tournament, ranked, candidates)


def numbered(
    tournament: Tournament, round: int, meetings: Iterable[Meeting], name_game: NameGame
) -> tuple[Pairing, ...]:
    """Return the meetings as pairings, each with its game and its starter, or else its outcome."""
    setup, pairings = tournament.setup, []
    for number, meeting in enumerate(meetings, tournament.last_number + 1):
        players = tuple(each.player for each in meeting)
        if len(meeting) == 1:
            pairings.append(Pairing(number, round, players, outcome=Bye()))
        elif absent := tuple(place for place, each in enumerate(meeting) if not each.active):
            pairings.append(Pairing(number, round, players, outcome=NoShow(absent)))
        else:
            game = None if setup.over_the_board else name_game(setup.tournament, number, players)
            pairings.append(Pairing(number, round, players, _starter(tournament, number, meeting), game))
    return tuple(pairings)


def rounds_in_a_cycle(players: int) -> int:
    return players - 1 + players % 2


def _starter(tournament: Tournament, number: int, meeting: Meeting) -> int | None:
    """Over the board there is no bag of ours to break a tie, so the seed does."""
    one, other = (each.tally.starts for each in meeting)
    if one != other:
        return int(other < one)
    return _lot(tournament, f"first {number}")[0] % 2 if tournament.setup.over_the_board else None


def _lot(tournament: Tournament, label: str) -> bytes:
    return hashlib.sha256(f"{tournament.setup.seed} {label}".encode()).digest()


def _by_rank(tournament: Tournament, competitors: Iterable[Competitor], occasion: int) -> list[Competitor]:
    """Return the best first, and equals in an order that is drawn anew for each occasion."""

    def key(each: Competitor) -> tuple[tuple[float, int], bytes]:
        return merit(tournament.setup, each), _lot(tournament, f"order {occasion} {each.player}")

    return sorted(competitors, key=key, reverse=True)


def _bye_candidates(tournament: Tournament, ranked: Sequence[Competitor]) -> list[Competitor]:
    """Return the lowest-ranked of those with fewest byes. Several can share that rank."""

    def claim(each: Competitor) -> tuple[int, tuple[float, int]]:
        return each.tally.byes, merit(tournament.setup, each)

    strongest = min(map(claim, ranked))
    return [each for each in ranked if claim(each) == strongest]


def _swiss(tournament: Tournament, ranked: list[Competitor], candidates: list[Competitor]) -> list[Meeting]:
    """The bye takes a place of its own in the order, which only its candidates can be paired with."""
    order: list[Competitor | None] = list(ranked)
    if candidates:
        order.insert(ranked.index(candidates[-1]) + 1, None)
    met = {c.player: Counter(p for each in tournament.pairings_of(c) for p in each.players) for c in ranked}
    may_have_bye = {each.player for each in candidates}
    # Each of these outweighs the whole sum of the lesser costs.
    difference_cost = len(order) ** 2
    repeat_cost = difference_cost * len(order) * (2 * tournament.round + 1) ** 2

    def cost(one: int, other: int) -> int | None:
        first, second = order[one], order[other]
        if first is None or second is None:
            return other - one if first and first.player in may_have_bye else None
        half_wins = round(2 * (first.tally.wins - second.tally.wins))
        return (
            met[first.player][second.player] ** 2 * repeat_cost + half_wins**2 * difference_cost + other - one
        )

    reach = len(order) if len(order) <= WHOLE_FIELD else NEARBY + tournament.round
    while True:
        pairs = cheapest_pairs(len(order), cost, reach)
        if reach >= len(order) or all((cost(*pair) or 0) < repeat_cost for pair in pairs):
            break
        reach *= 4
    meetings = [tuple(each for place in pair if (each := order[place])) for pair in pairs]
    return sorted(meetings, key=len, reverse=True)


def _round_robin(tournament: Tournament, round: int) -> list[Meeting]:
    """One player stays put while the others turn in a circle. Whoever has withdrawn forfeits."""
    field = sorted(listed(tournament), key=lambda each: _lot(tournament, f"circle {each.player}"))
    places: list[Competitor | None] = [*field, *[None] * (len(field) % 2)]
    shift = (round - 1) % rounds_in_a_cycle(len(field))
    circle = [places[0], *places[1 + shift :], *places[1 : 1 + shift]]
    facing = [(circle[at], circle[-1 - at]) for at in range(len(circle) // 2)]
    meetings = [tuple(each for each in pair if each) for pair in facing]
    return sorted([each for each in meetings if any(c.active for c in each)], key=len, reverse=True)


def _arena(tournament: Tournament) -> list[Meeting]:
    pending = tournament.pending
    free = [
        c
        for c in tournament.competitors.values()
        if c.active and not (c.pairings and c.pairings[-1] in pending)
    ]
    if len(free) < 2:
        return []
    ranked = _by_rank(tournament, free, tournament.last_number)
    last = [tournament.pairings[each.pairings[-1]].players if each.pairings else () for each in ranked]

    def cost(one: int, other: int) -> int | None:
        has_just_met = ranked[other].player in last[one] or ranked[one].player in last[other]
        return None if has_just_met else (other - one) ** 2

    return [(ranked[one], ranked[other]) for one, other in cheapest_pairs(len(ranked), cost, NEARBY)]
