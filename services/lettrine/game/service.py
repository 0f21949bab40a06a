"""The game service's requests."""

import asyncio
from functools import partial

from lettrine.eventstore.deadlines import meet_deadlines
from lettrine.eventstore.durability import warn_unless_durable
from lettrine.eventstore.store import EventStore
from lettrine.game.calling_off import CallingOff
from lettrine.game.commands import Commands
from lettrine.game.creation import Creation
from lettrine.game.house_words import HouseWords
from lettrine.game.migration import list_older_games
from lettrine.game.open_games import OpenGames
from lettrine.game.operator_ending import end_by_operator
from lettrine.game.queries import Queries
from lettrine.game_model.kind import GAME
from lettrine.messages import game as asked
from lettrine.messages.archive import FetchLog
from lettrine.messages.notifications import ShowWait
from lettrine.messages.pings import PING_SECONDS, PingBag, PingDictionary, PingScoring
from lettrine.runtime.process import Process
from lettrine.streams import keys
from lettrine.streams.bus import PATIENCE_SECONDS


async def serve(process: Process) -> None:
    bus = process.bus
    store = EventStore(
        GAME,
        process.store,
        archive=lambda game: bus.ask(FetchLog(game), PATIENCE_SECONDS),
        replicated=process.settings.waits_for_replica,
    )
    commands, queries = Commands(store, bus), Queries(store)
    open_games = OpenGames(store, bus, commands, queries)
    calling_off = CallingOff(store, commands, queries)
    house_words = HouseWords(store, commands, queries)
    creation = Creation(store, bus, commands, open_games)

    async def answer_heartbeat(heartbeat: asked.Heartbeat, at: int) -> None:
        await asyncio.gather(
            *[bus.ask(ping, PING_SECONDS) for ping in (PingDictionary(), PingScoring(), PingBag())]
        )
        if heartbeat.let_in:
            await meet_deadlines(store.outages, bus, process.service, at, commands.meet_deadline)
        else:
            await asyncio.gather(*map(store.outages.check_writable, keys.PARTITIONS))

    process.keep_running(warn_unless_durable(process.store))
    process.keep_running(list_older_games(store, process.store, open_games.complete))
    await process.respond(
        asked.TakeTurn.answered_by(commands.take_turn),
        asked.Act.answered_by(commands.act),
        asked.AskToCallOff.answered_by(calling_off.ask),
        asked.ShowCallOffOffer.answered_by(calling_off.show_offer),
        asked.ProposeWord.answered_by(house_words.propose),
        asked.ListProposedWords.answered_by(house_words.list_proposed),
        asked.CreateGame.answered_by(creation.create),
        asked.CreateGameByLink.answered_by(creation.create_by_link),
        asked.JoinGame.answered_by(creation.join),
        asked.ShowGame.answered_by(queries.show),
        asked.ShowGameIfOver.answered_by(queries.show_if_over),
        asked.ShowEnding.answered_by(queries.show_ending),
        asked.ShowSeat.answered_by(queries.show_seat),
        asked.ShowBotSeat.answered_by(queries.show_bot_seat),
        asked.ListEvents.answered_by(queries.list_events),
        asked.ShowLog.answered_by(queries.show_log),
        asked.ListWatchable.answered_by(queries.list_watchable),
        asked.ListOpenGames.answered_by(open_games.list_all),
        asked.ListInvitations.answered_by(open_games.list_invitations),
        asked.CheckGameLimit.answered_by(open_games.check_game_limit),
        asked.WithdrawPlayer.answered_by(open_games.withdraw),
        asked.ListUnfinished.answered_by(queries.list_unfinished),
        asked.EndByOperator.answered_by(partial(end_by_operator, store, commands)),
        ShowWait.answered_by(queries.show_wait),
        asked.Release.answered_by(lambda request, _at: store.redis.release(request.game, request.head)),
        asked.Heartbeat.answered_by(answer_heartbeat),
    )
