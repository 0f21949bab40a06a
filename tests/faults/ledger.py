"""What the clients were told, kept for the checker."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Finding:
    kind: str
    game: str
    detail: str


@dataclass
class Played:
    """One game. `acknowledged` holds (seat, turn), and `heard` each socket's (version, hash) in order."""

    game: str
    players: list
    acknowledged: list = field(default_factory=list)
    heard: list = field(default_factory=list)


@dataclass
class Ledger:
    """`waits` are the (start, end) of each prepared turn, from its first sending to the opponent's socket."""

    games: list = field(default_factory=list)
    findings: list = field(default_factory=list)
    waits: list = field(default_factory=list)
    resyncs: int = 0
    reconnections: int = 0
    resent: int = 0

    def open(self, game, players):
        self.games.append(Played(game, players))
        return self.games[-1]

    def find(self, kind, game, detail):
        self.findings.append(Finding(kind, game, detail))

    @property
    def turns(self):
        return sum(len(played.acknowledged) for played in self.games)

    def longest_wait(self, since):
        """Return the longest that a turn has waited, counting no time before `since`."""
        return max(end - max(start, since) for start, end in self.waits if end > since)
