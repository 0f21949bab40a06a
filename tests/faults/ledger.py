"""What the clients were told, kept for the checker."""

from dataclasses import dataclass, field

from lettrine.eventstore.outages import GAP_MS


@dataclass(frozen=True)
class Finding:
    kind: str
    game: str
    detail: str


@dataclass
class Played:
    """One game. `acknowledged` holds (seat, turn), and `heard` each socket's (version, hash) in order.

    By the test's own steady clock, it cannot have started before `began`, nor ended after `ended`.
    """

    game: str
    players: list
    began: float
    ended: float = float("inf")
    flagged: bool = False
    acknowledged: list = field(default_factory=list)
    heard: list = field(default_factory=list)


@dataclass
class Ledger:
    """`waits` are the (start, end) of each prepared turn, from its first sending to the opponent's socket.

    `blackouts` are the (start, end) of each time when the whole server was certainly down, and
    `room_outages` of each time when no answer could have reached the duplicate service.
    """

    games: list = field(default_factory=list)
    findings: list = field(default_factory=list)
    waits: list = field(default_factory=list)
    blackouts: list = field(default_factory=list)
    rooms: list = field(default_factory=list)
    tournaments: list = field(default_factory=list)
    room_outages: list = field(default_factory=list)
    resyncs: int = 0
    reconnections: int = 0
    resent: int = 0

    def open(self, game, players, began):
        self.games.append(Played(game, players, began))
        return self.games[-1]

    def find(self, kind, game, detail):
        self.findings.append(Finding(kind, game, detail))

    @property
    def turns(self):
        return sum(len(played.acknowledged) for played in self.games)

    def longest_wait(self, since):
        """Return the longest that a turn has waited, counting no time before `since`."""
        return max(end - max(start, since) for start, end in self.waits if end > since)

    def time_to_think(self, played):
        """Return the most seconds that a game's players can have had between them."""
        return _time_outside(self.blackouts, played.began, played.ended)

    def time_to_answer(self, began, ended):
        """Return the most seconds that a room's players can have had. A short outage is not given back."""
        long = [(start, end) for start, end in self.room_outages if end - start > 1 + GAP_MS / 1000]
        return _time_outside(long, began, ended)


def _time_outside(spans, began, ended):
    return ended - began - sum(max(0, min(end, ended) - max(start, began)) for start, end in spans)
