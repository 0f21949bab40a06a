"""Games of every ending, and their logs."""

from functools import cache

from lettrine.formats.log_file import write_log
from lettrine.formats.record import read_record
from lettrine.rules.commands import Abort, Join
from tests.support.logs import chained, real_table
from tests.support.table import PLAYERS
from tests.support.words import generator

ENDINGS = ("out", "stalemate", "resignation", "unfinished", "aborted")


@cache
def played(ending, language="en", seats=2, rules="classic"):
    """Return a table with a move, a swap, a skip and, if the game can go on after one, a resignation."""
    table = real_table(language, rules, seats, seed=seats)
    if ending == "aborted":
        for player in PLAYERS[: seats - 1]:
            table.take(Join(player, ""))
        table.take(Abort(None, "cancelled"))
        return table
    table.start().play_best(generator(language, 4))
    table.swap(table.racks[table.game.to_move][:3])
    table.skip()
    if seats > 2:
        table.resign(1)
    while ending != "unfinished" and not table.game.over:
        if ending == "out":
            table.play_best(generator(language, 4))
        elif ending == "stalemate":
            table.skip()
        else:
            table.resign(table.game.remaining[0])
    return table


def log_of(events, names=()):
    return write_log([line.text for line in chained(events)], dict(zip(PLAYERS, names, strict=False)))


def sheet_of(events, names=()):
    return read_record(log_of(events, names))
