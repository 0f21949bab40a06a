"""Creating a game, and joining one."""

from contextlib import suppress

from lettrine.errors import Refused
from lettrine.game.commands import Commands, GameStore
from lettrine.game.open_games import OpenGames
from lettrine.game_model.history import GameHistory, next_step
from lettrine.game_model.views import view_of
from lettrine.lexicons.club_lists import club_of
from lettrine.messages.bag import Commit
from lettrine.messages.bots import bot_ids
from lettrine.messages.chosen_lexicon import check_lexicon_access, chosen_lexicon
from lettrine.messages.game import CreateGame, CreateGameByLink, JoinGame
from lettrine.messages.views import View
from lettrine.rules import bag
from lettrine.rules.board import PREMIUMS
from lettrine.rules.commands import Join
from lettrine.rules.events import GameCreated
from lettrine.rules.presets import rules_of
from lettrine.rules.tiles import TILE_SETS
from lettrine.streams.bus import PATIENCE_SECONDS, Bus


class Creation:
    def __init__(self, store: GameStore, bus: Bus, commands: Commands, open_games: OpenGames) -> None:
        self._store = store
        self._bus = bus
        self._commands = commands
        self._open_games = open_games

    async def create_by_link(self, request: CreateGameByLink, at: int) -> View:
        terms, bots = request.terms, bot_ids(request.terms.bots or ())
        seats = terms.seats or max(2, len(bots) + 1)
        if len(bots) >= seats:
            raise Refused(
                "invalid_request", "Leave a seat for a player: there are as many `bots` as `seats`."
            )
        game = CreateGame(
            game=request.game,
            creator=request.creator,
            lexicon=terms.lexicon,
            rules=rules_of(terms.rules),
            seats=seats,
            chosen_seed=terms.seed,
            may_exist=request.may_exist,
            clock=terms.clock,
            private=terms.private,
            bots=bots,
            most_open=request.most_open,
        )
        return await self.create(game, at)

    async def create(self, request: CreateGame, at: int) -> View:
        """Store the game's first event and its bots' joins, unless it exists."""
        if request.may_exist:
            with suppress(Refused):
                return view_of(await self._store.current(request.game), request.creator)
        async with self._open_games.opening(request.creator, request.game, request.most_open):
            steps = [next_step(None, await self._first_event(request), at)]
            for bot in request.bots:
                steps += await self._commands.decided(steps[-1][1], Join(bot, ""), at)
            return view_of(await self._store.create(steps), request.creator)

    async def join(self, request: JoinGame, at: int) -> View:
        join, player = request.join, request.join.player

        async def attempt(history: GameHistory) -> GameHistory:
            setup = history.game.setup
            # A tournament checks its players as they enter, and they stay in even if they leave the club.
            if not setup.tournament:
                await check_lexicon_access(self._bus, setup.lexicon, player)
            return await self._commands.attempt(history, join, at)

        async with self._open_games.opening(player, request.game, request.most_open):
            return view_of(await self._store.change(request.game, attempt, lambda it: it.holds(join)), player)

    async def _first_event(self, request: CreateGame) -> GameCreated:
        if request.rules.challenge and request.seats != 2:
            raise Refused("invalid_request", "Words can be challenged only in a game for two.")
        in_tournament = request.origin == "tournament"
        lexicon = await chosen_lexicon(
            self._bus, request.lexicon, request.creator, PATIENCE_SECONDS, in_tournament
        )
        return GameCreated(
            game=request.game,
            creator=request.creator,
            seats=request.seats,
            rules=request.rules,
            lexicon=lexicon.name,
            lexicon_sha256=lexicon.sha256,
            language=lexicon.language,
            tiles=TILE_SETS[lexicon.language],
            board=PREMIUMS,
            bag=bag.ALGORITHM,
            commitment=await self._bus.ask(Commit(request.game, request.chosen_seed), PATIENCE_SECONDS),
            seeded=request.chosen_seed is not None,
            clock=request.clock,
            rated=request.rated,
            private=request.private or club_of(lexicon.name) is not None,
            origin=request.origin,
            reserved=request.reserved,
            first=request.first,
            pairing=request.pairing,
            no_show_ms=request.no_show_ms,
        )
