"""Taking the house bots' turns, through the same commands as people."""

from contextlib import suppress

import structlog

from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.errors import Refused
from lettrine.messages.bots import Level
from lettrine.messages.game import ShowBotSeat, TakeTurn
from lettrine.messages.views import SeatView, View
from lettrine.rules.commands import Challenge, Move, Skip, Swap, Turn
from lettrine.rules.questions import CheckWords
from lettrine.streams.bus import Bus
from lettrine.streams.work import WorkItem
from lettrine.workers.bot_challenges import looks_closely
from lettrine.workers.jobs import JobFailed, Jobs
from lettrine.workers.pools import Pools
from lettrine.workers.seat import lexicon_of, position_of
from lettrine.workers.thinking import LONGEST_THOUGHT_SECONDS, THINK, Need, Thought

log = structlog.get_logger(__name__)

SHARE_OF_CLOCK = 1 / 20

_OVERTAKEN = ("stale_turn", "not_your_turn", "id_reused", "game_over", "nothing_to_challenge")


async def play_for_bot(bus: Bus, jobs: Jobs, pools: Pools, item: WorkItem) -> None:
    """Take the turn if it is a bot's. Before the game starts, only get ready."""
    game = item.subject
    seat = await bus.ask(ShowBotSeat(game))
    if seat is None:
        return
    view, lexicon, position = seat.view, lexicon_of(seat), position_of(seat)
    levels = {player.bot for player in view.players}
    ahead = "master" in levels or ("expert" in levels and not view.bag)
    await pools.warm(THINK.pool, Need(lexicon, ahead))
    bot = view.players[view.seat or 0]
    if view.to_move is None or bot.bot is None:
        return
    try:
        turn: Turn
        if non_words := await _non_words_noticed(bus, seat, bot.bot):
            turn = Challenge(bot.id, f"bot-challenge-{view.turn}", view.turn, non_words)
        elif position is None:
            turn = _turn(bot.id, view.turn, SkipChoice())
        else:
            thought = Thought(lexicon, position, bot.bot, budget(view), ahead)
            turn = _turn(bot.id, view.turn, await jobs.run(THINK, thought))
        await bus.ask(TakeTurn(game, turn))
    except (JobFailed, Refused) as error:
        if isinstance(error, Refused) and error.code in _OVERTAKEN:
            return
        log.error("a bot found no legal turn, and skips", game=game)
        with suppress(Refused):
            await bus.ask(TakeTurn(game, _turn(bot.id, view.turn, SkipChoice())))


async def _non_words_noticed(bus: Bus, seat: SeatView, level: Level) -> tuple[str, ...]:
    if not seat.view.challengeable or not looks_closely(level, seat.view.board):
        return ()
    unlisted = await bus.ask(CheckWords(seat.lexicon_sha256, seat.view.challengeable))
    return tuple(sorted(set(unlisted.words) - set(seat.view.house_words)))


def budget(view: View) -> float:
    """Return the seconds to think: fewer on a short clock, and none with no person left."""
    if all(player.bot or player.left for player in view.players):
        return 0
    if view.clock is None or view.seat is None:
        return LONGEST_THOUGHT_SECONDS
    share = view.clock.remaining_ms[view.seat] / 1000 * SHARE_OF_CLOCK
    return max(0, min(LONGEST_THOUGHT_SECONDS, share - 0.1))


def _turn(bot: str, number: int, choice: Choice) -> Turn:
    """The id is the turn's number, so two workers cannot take one turn twice."""
    match choice:
        case MoveChoice():
            return Move(bot, f"bot-{number}", number, tuple(sorted(choice.tiles)))
        case SwapChoice():
            return Swap(bot, f"bot-{number}", number, "".join(sorted(choice.tiles)))
        case SkipChoice():
            return Skip(bot, f"bot-{number}", number)
