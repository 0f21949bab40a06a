"""The event store's view of a game that a Table has played."""

from lettrine.game_model.history import next_step


def steps_of(table):
    steps = []
    for event, at in zip(table.events, table.times, strict=True):
        steps.append(next_step(steps[-1][1] if steps else None, event, at))
    return steps


def history_of(table):
    return steps_of(table)[-1][1]
