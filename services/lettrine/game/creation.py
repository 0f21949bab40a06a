"""Making a game's first event."""

from contextlib import suppress

from lettrine.game.consult import PATIENCE_SECONDS
from lettrine.game.games import Games
from lettrine.game.history import History
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.requests import Commit, CreateGame, FindLexicon
from lettrine.rules import bag
from lettrine.rules.board import PREMIUMS
from lettrine.rules.events import GameCreated
from lettrine.rules.refusal import Refused
from lettrine.rules.tiles import TILE_SETS
from lettrine.streams.bus import Bus


async def create(bus: Bus, games: Games, request: CreateGame, at: int) -> History:
    if request.may_exist:
        with suppress(Refused):
            return await games.current(request.game)
    try:
        lexicon = await bus.ask("dictionary", FindLexicon(request.lexicon), LexiconInfo, PATIENCE_SECONDS)
    except Refused as unknown:
        raise Refused("invalid_request", unknown.detail) from None
    created = GameCreated(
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
        commitment=await bus.ask("bag", Commit(request.game, request.chosen_seed), str, PATIENCE_SECONDS),
        seeded=request.chosen_seed is not None,
        clock=request.clock,
        rated=request.rated,
        private=request.private,
        origin=request.origin,
        reserved=request.reserved,
    )
    return await games.create(created, request.bots, at)
