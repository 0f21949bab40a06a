"""What holds in any game. Any run of letters can be laid here, so that moves are easy to find."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from string import ascii_uppercase

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from lettrine.errors import Refused
from lettrine.rules.board import Tile
from lettrine.rules.events import Challenged, Event, GameEnded, Moved
from lettrine.rules.evolve import begin, evolve
from lettrine.rules.presets import Rules
from tests.support.table import Table, tiles_in

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def lay_at_random(table, random):
    board, rack = table.game.board, table.racks[table.game.to_move]
    taken = [(row, col) for row in range(15) for col in range(15) if board[row][col] != "."]
    row, col = random.choice(taken or [(7, 7)])
    across = random.random() < 0.5
    line = [(row, at) if across else (at, col) for at in range(15)]
    start = max(0, (col if across else row) - random.randrange(5))
    free = [(r, c) for r, c in line[start:] if board[r][c] == "."]
    tiles = random.sample(rack, random.randint(1, len(rack)))
    table.lay(
        Tile(*square, random.choice(ascii_uppercase) if tile == "?" else tile, blank=tile == "?")
        for square, tile in zip(free, tiles, strict=False)
    )


def swap_at_random(table, random):
    rack = table.racks[table.game.to_move]
    table.swap("".join(random.sample(rack, random.randint(1, len(rack)))))


def skip(table, _):
    table.skip()


def resign_at_random(table, random):
    table.resign(random.choice(table.game.remaining))


class HalfTheWords:
    def __contains__(self, word):
        return sum(map(ord, word)) % 2 == 0


@st.composite
def games(draw):
    """Return a table after 1,000 tries at a turn or its end, and a copy of each state as it was then."""
    rules = Rules(draw(st.sampled_from([0, 50])), draw(st.sampled_from([1, 7])), draw(st.integers(1, 4)))
    random, seats, words = draw(st.randoms(use_true_random=True)), draw(st.integers(2, 4)), None
    if draw(st.booleans()):
        challenge = draw(st.sampled_from(["single", "double", "five", "fisf"]))
        rules, seats, words = replace(rules, challenge=challenge), 2, HalfTheWords()
    table = Table(draw(st.sampled_from(["en", "fr"])), rules, seats, random.randbytes(32), words)
    weights = draw(st.sampled_from([(90, 4, 4, 2), (70, 15, 15, 0), (60, 15, 15, 10), (20, 40, 38, 2)]))
    table.start()
    copies = []
    for _ in range(1000):
        copies += [msgspec.json.encode(state) for state in table.states[len(copies) :]]
        if table.game.over:
            break
        # Leaving once the bag is empty has a rule of its own, so it is made likely.
        odds = weights if table.game.bag else (70, 5, 10, 15)
        [act] = random.choices([lay_at_random, swap_at_random, skip, resign_at_random], odds)
        with suppress(Refused):
            if table.game.challengeable and random.random() < 0.5:
                table.challenge(random.choice(table.game.challengeable))
            else:
                act(table, random)
    return table, copies


@quick
@given(games())
def test_tiles_are_conserved_at_every_step(played):
    table, _ = played
    for game in table.states:
        racks = "".join(seat.rack for seat in game.seats)
        assert Counter(game.bag + racks + game.aside + tiles_in(game.board)) == game.setup.tiles.counts
        if game.status == "playing" and game.bag:
            assert {len(game.seats[seat].rack) for seat in game.remaining} == {7}


@quick
@given(games())
def test_every_prefix_of_the_stored_events_folds_to_the_state_that_the_live_game_had(played):
    table, copies = played
    created, *events = msgspec.json.decode(msgspec.json.encode(table.events), type=list[Event])
    folds = [
        msgspec.json.encode(reduce(evolve, events[:count], begin(created)))
        for count in range(len(events) + 1)
    ]
    assert folds == copies


@quick
@given(games())
def test_every_game_ends_once_with_scores_that_add_up(played):
    table, _ = played
    ended = table.events[-1]
    assert [event for event in table.events if isinstance(event, GameEnded)] == [ended]
    assert ended.result.winners
    assert set(ended.result.winners) <= set(table.game.remaining)
    for seat, score in enumerate(table.scores):
        moves = [event.score for event in table.events if isinstance(event, Moved) and event.seat == seat]
        for each in (event for event in table.events if isinstance(event, Challenged)):
            withdrawn = each.withdrawal.score if each.withdrawal else 0
            moves.append(-each.penalty if each.seat == seat else each.bonus - withdrawn)
        assert score == sum(moves) + ended.adjustments[seat]
