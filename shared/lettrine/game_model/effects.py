"""All that follows from a game's events: its deadline, its listings, who is told, and the work to do."""

from collections.abc import Sequence

from msgspec import Raw

from lettrine.eventstore.effects import Effects
from lettrine.eventstore.feed import Notice
from lettrine.game_model.awaiting import newly_awaited
from lettrine.game_model.deadlines import deadline_of
from lettrine.game_model.history import GameHistory, GameStep
from lettrine.game_model.player_lists import game_frames, roles_in, turn_followers
from lettrine.game_model.views import notice_of
from lettrine.messages.bots import level_of
from lettrine.messages.subscriptions import GAME_FINISHED, GameFinished
from lettrine.rules.events import Challenged
from lettrine.rules.game import Game
from lettrine.streams import keys
from lettrine.streams.envelopes import encode


def effects(before: GameHistory | None, steps: Sequence[GameStep], after: GameHistory) -> Effects:
    """With no `before`, the game is listed from scratch. With no step, nothing is told or queued."""
    game, earlier = after.game, before.game if before else None
    # Between its start and its end, a game stays in the same listings.
    relisted = earlier is None or not earlier.status == game.status == "playing"
    return Effects(
        deadline=deadline_of(after),
        clock_running=_is_timed(game) if relisted else None,
        listings=_listings(after) if relisted else {},
        notices=_notices(earlier, steps, relisted) if steps else (),
        work=_work(earlier, game) if steps else (),
        awaited=newly_awaited(earlier, game) if steps else "",
    )


def _is_timed(game: Game) -> bool:
    """The time to join a tournament's game is short enough for every second of an outage to count."""
    return game.flag_at is not None or (game.status == "waiting" and game.setup.no_show_ms is not None)


def _listings(history: GameHistory) -> dict[str, int | None]:
    game, partition = history.game, keys.partition_of(history.stream)
    watchable = game.status == "playing" and not game.setup.private
    listings = {keys.watchable(partition): history.at if watchable else None}
    for player, role in roles_in(game).items():
        listings[keys.games_of(player, partition)] = None if game.over else role.value
    return listings


def _notices(earlier: Game | None, steps: Sequence[GameStep], relisted: bool) -> list[Notice]:
    """Channels are told only how the last step leaves the game."""
    *first, (line, after) = steps
    # A challenge can change the board and the scores, and leave the turn where it was.
    is_shown_whole = relisted or isinstance(line.event, Challenged)
    game, frames = after.game, game_frames(after, is_new=earlier is None) if is_shown_whole else ()
    channels = [(player, Raw(encode(frame))) for player, frame in frames]
    has_passed = earlier is None or (earlier.turn, earlier.to_move) != (game.turn, game.to_move)
    followers = turn_followers(game) if has_passed and game.to_move is not None else ()
    return [
        *[notice_of(each, history.game) for each, history in first],
        notice_of(line, game, channels, followers),
    ]


def _work(earlier: Game | None, game: Game) -> list[keys.Work]:
    if game.over:
        finished = GameFinished(game.setup.origin, game.status == "aborted")
        return [queue for queue, wants in GAME_FINISHED.items() if wants(finished)]
    work: list[keys.Work] = []
    started = game.status == "playing" and (earlier is None or earlier.status == "waiting")
    if started and game.setup.origin == "match":
        work.append("match")
    # Bots sit first, and a new game lets them get ready.
    if game.seats and level_of(game.seats[game.to_move or 0].player):
        work.append("bot")
    return work
