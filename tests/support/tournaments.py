"""A whole tournament in memory, driven through the pure rules as its service drives it."""

from lettrine.rules.clock import Clock
from lettrine.rules.presets import PRESETS
from lettrine.rules.tournament.decide import decide
from lettrine.rules.tournament.events import Played, ResultRecorded, TournamentCreated
from lettrine.rules.tournament.orders import Enter, Start
from lettrine.rules.tournament.standings import standings
from lettrine.tournament_model.history import game_id, next_step, steps_for

DIRECTOR = "director"


class Hall:
    """Players are called p0, p1 and so on. Everything happens at the time `now`."""

    def __init__(self, format, players, seed="seed", **terms):
        created = TournamentCreated(
            tournament="open",
            director=DIRECTOR,
            name="Open",
            format=format,
            lexicon="en",
            rules=PRESETS["club"],
            clock=Clock(1500),
            no_show_ms=600_000,
            seed=seed,
            **terms,
        )
        self.now = 0
        self.steps = [next_step(None, created, self.now)]
        for number in range(players):
            self.enter(f"p{number}")

    @property
    def history(self):
        return self.steps[-1][1]

    @property
    def tournament(self):
        return self.history.tournament

    @property
    def table(self):
        """By player, the best first: rank, wins and spread."""
        return {c.player: (rank, c.tally.wins, c.tally.spread) for rank, c in standings(self.tournament)}

    def happen(self, *events):
        self.steps += steps_for(self.history, events, self.now)

    def order(self, order):
        event = decide(self.tournament, order, game_id)
        self.happen(*[event] if event else [])
        return event

    def enter(self, player):
        by_name = self.tournament.setup.over_the_board
        return self.order(Enter(DIRECTOR if by_name else player, player, by_name=by_name))

    def start(self):
        self.order(Start(DIRECTOR))
        return self

    def pairing_of(self, player):
        return self.tournament.pairings[self.tournament.competitors[player].pairings[-1]]

    def win(self, player, margin=10):
        pairing = self.pairing_of(player)
        self.record(pairing, -margin if pairing.players.index(player) else margin)

    def record(self, pairing, margin):
        outcome = Played((400 + margin, 400), margin, pairing.first or 0)
        self.happen(ResultRecorded(pairing.number, outcome))

    def play_round(self, random):
        for pairing in self.tournament.unfinished:
            self.record(pairing, random.choice([0, *range(-200, 201, 25)]))
