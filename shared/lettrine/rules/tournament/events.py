"""What has happened in a tournament. Nothing here is secret.

These are stored for ever. A field can be added, with a default; none is renamed or removed.
They hold player ids, and no free text but the tournament's own name.
"""

from typing import Literal

from msgspec import Struct, field

from lettrine.rules.clock import Clock
from lettrine.rules.presets import Rules

Format = Literal["round_robin", "swiss", "arena"]
FinishReason = Literal["played", "director", "deserted", "expired"]


class _Tagged(Struct, frozen=True, tag_field="type", omit_defaults=True, gc=False):
    pass


class Played(_Tagged, frozen=True, tag="played"):
    """`scores` are in the order of the pairing's players, and `first` is the one who started.

    `margin` is by how much the first of them won. It differs from the scores' if somebody left the game.
    """

    scores: tuple[int, int]
    margin: int
    first: int | None = None


class NoShow(_Tagged, frozen=True, tag="forfeit"):
    """`absent` are places among the pairing's players."""

    absent: tuple[int, ...]


class Bye(_Tagged, frozen=True, tag="bye"):
    pass


Outcome = Played | NoShow | Bye


class Pairing(Struct, frozen=True, omit_defaults=True, gc=False):
    """Two players, or one with a bye. With no `first`, the game's bag decides who starts.

    `number` counts from 1 through the whole tournament.
    """

    number: int
    round: int
    players: tuple[str, ...]
    first: int | None = None
    game: str | None = None
    outcome: Outcome | None = None


class TournamentCreated(_Tagged, frozen=True, kw_only=True, tag="tournament_created"):
    """Every random choice follows from `seed`. `members_only` keeps it for the members of its `club`."""

    tournament: str
    director: str
    name: str
    # The first line of every log has a `format` of its own.
    format: Format = field(name="tournament_format")
    lexicon: str
    rules: Rules
    clock: Clock
    no_show_ms: int
    seed: str
    rounds: int | None = None
    cycles: int = 1
    king_of_the_hill_rounds: int = 0
    duration_ms: int | None = None
    spread_cap: int | None = None
    starts_at: int | None = None
    rated: bool = False
    over_the_board: bool = False
    private: bool = False
    club: str | None = None
    members_only: bool = False


class Entered(_Tagged, frozen=True, tag="entered"):
    """For the first time, or after withdrawing. `rating` is 0 for a player who has none."""

    player: str
    rating: int = 0


class Withdrew(_Tagged, frozen=True, tag="withdrew"):
    player: str
    by_director: bool = False


class TournamentStarted(_Tagged, frozen=True, tag="tournament_started"):
    """An arena has one round, which lasts to its end."""

    rounds: int


class Paired(_Tagged, frozen=True, tag="paired"):
    round: int
    pairings: tuple[Pairing, ...]


class ResultRecorded(_Tagged, frozen=True, tag="result_recorded"):
    pairing: int
    outcome: Outcome


class ResultCorrected(_Tagged, frozen=True, tag="result_corrected"):
    """The director has put `outcome` in place of the pairing's own, or of a game that was not over."""

    pairing: int
    outcome: Outcome


class PairingsCorrected(_Tagged, frozen=True, tag="pairings_corrected"):
    removed: tuple[int, ...]
    pairings: tuple[Pairing, ...]


class TournamentFinished(_Tagged, frozen=True, tag="tournament_finished"):
    """Pairings that have no result by now do not count."""

    reason: FinishReason


class TournamentSealed(_Tagged, frozen=True, tag="tournament_sealed"):
    """The time for corrections is over. Nothing follows."""


TournamentEvent = (
    TournamentCreated
    | Entered
    | Withdrew
    | TournamentStarted
    | Paired
    | ResultRecorded
    | ResultCorrected
    | PairingsCorrected
    | TournamentFinished
    | TournamentSealed
)
