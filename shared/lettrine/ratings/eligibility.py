"""Which games are rated.

Whether a game can count is decided once, before it is created, and is its first event's `rated`. Whether
it then does count depends only on how it was played.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from lettrine.rules.clock import DAY_MS
from lettrine.rules.commands import ENDED_BY_OPERATOR
from lettrine.rules.events import Event, GameCreated, GameEnded, Moved, Resigned
from lettrine.rules.presets import PRESETS, Preset, Rules, rules_of

MOST_A_DAY = 10
"""Of the games that two players arrange between themselves, this many count in one day."""

Obstacle = Literal["rules", "seats", "guest"]


def rules_asked_for(chosen: Preset | Rules | None, rated: bool) -> Rules:
    """Return the chosen rules, or else the usual ones for a rated or an unrated game."""
    return rules_of(chosen or ("club" if rated else "classic"))


def obstacle_to_rating(rules: Rules, seats: int, all_accounts: bool) -> Obstacle | None:
    """Return why such a game cannot be rated, or None if it can. A game by link never asks to be."""
    if replace(rules, challenge=UNSET) != PRESETS["club"]:
        return "rules"
    if seats != 2:
        return "seats"
    return None if all_accounts else "guest"


def is_arranged(created: GameCreated) -> bool:
    """Tell whether the players chose each other, which would let them trade wins."""
    return created.origin != "match"


def day_of(at: int) -> int:
    """Return the number of the day, in UTC."""
    return at // DAY_MS


def ended_by_operator(events: Iterable[Event]) -> bool:
    """Tell whether the result is an operator's, which counts for nobody."""
    return any(isinstance(event, Resigned) and event.id == ENDED_BY_OPERATOR for event in events)


def changes_ratings(created: GameCreated, events: Sequence[Event], arranged_today: int) -> bool:
    """Tell whether a game that is over changes ratings.

    `arranged_today` is how many games that its players arranged have counted on the day of its end.
    """
    if not created.rated or not isinstance(events[-1], GameEnded):
        return False
    if ended_by_operator(events):
        return False
    if not is_arranged(created):
        # However it ended, so that nobody escapes a bad first rack.
        return True
    laid_a_tile = {event.seat for event in events if isinstance(event, Moved)}
    return len(laid_a_tile) == created.seats and arranged_today < MOST_A_DAY
