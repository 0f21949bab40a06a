"""What a closed round shows: the top, the next best, what players found, and each one's own result."""

from collections.abc import Iterable, Sequence

from lettrine.messages import room_views as views
from lettrine.messages.rooms import RoomResults
from lettrine.rules.board import Tile
from lettrine.rules.duplicate.events import Entrant
from lettrine.rules.duplicate.room import ClosedRound, Room
from lettrine.rules.duplicate.standings import SOLO_POINTS, Placing, standings
from lettrine.rules.notation import start_name
from lettrine.rules.placement import words_made
from lettrine.rules.tiles import Language

FOUND_SHOWN = 8


def round_result(closed: ClosedRound, language: Language) -> views.RoundResult:
    """Invalid answers are not shown, since a player can spell anything."""
    (top, *others), position = closed.best, closed.position
    valid = [each for each in closed.answers if each.tiles and not each.invalid_words]
    return views.RoundResult(
        round=position.round,
        board=position.board,
        rack=sorted_tiles(position.rack),
        leave=sorted_tiles(closed.leave),
        rejected=position.rejected,
        top=views.Top(*_named(closed, top.tiles, language), top.score, top.tiles),
        best=tuple(views.NamedMove(*_named(closed, each.tiles, language), each.score) for each in others),
        found=tuple(
            views.FoundMove(*_named(closed, each.tiles, language), each.score, len(each.players))
            for each in valid[:FOUND_SHOWN]
        ),
        players=len(closed.placings),
        answered=len(closed.answer_of),
        topped=sum(len(each.players) for each in valid if each.score == top.score),
        solo=closed.solo is not None,
        top_total=closed.top_total,
        taken_ms=closed.taken_ms,
    )


def own_result(closed: ClosedRound, player: str | None, language: Language) -> views.OwnResult | None:
    if player is None or (placing := closed.placings.get(player)) is None:
        return None
    return _result_of(closed, placing, language)


def missed_result(closed: ClosedRound, player: str, language: Language) -> views.OwnResult:
    """Return the result of a player who joined after this round."""
    totals = {each.player: each.total for each in closed.placings.values()} | {player: 0}
    return _result_of(closed, standings(totals, closed.top_total)[-1], language)


def _result_of(closed: ClosedRound, placing: Placing, language: Language) -> views.OwnResult:
    player, answer = placing.player, closed.answer_of.get(placing.player)
    tiles, invalid = (answer.tiles, answer.invalid_words) if answer else ((), ())
    word, square = _named(closed, tiles, language) if tiles else (None, None)
    return views.OwnResult(
        score=answer.score if answer else 0,
        valid=bool(tiles) and not invalid,
        solo=SOLO_POINTS if player == closed.solo else 0,
        tiles=tiles,
        word=word,
        square=square,
        invalid_words=invalid,
        total=placing.total,
        negative=placing.negative,
        percent=placing.percent,
        rank=placing.rank,
    )


def placings_of(room: Room, unnamed: Sequence[Entrant]) -> list[Placing]:
    """Return the best first. Those who joined since the last close have 0."""
    if room.rounds and not unnamed:
        return list(room.rounds[-1].placings.values())
    return standings(room.totals | {each.player: 0 for each in unnamed}, room.top_total)


def standing_of(placing: Placing) -> views.RoomStanding:
    return views.RoomStanding(
        placing.rank, placing.player, "", placing.total, placing.negative, placing.percent
    )


def results_of(room: Room, placings: Iterable[Placing]) -> RoomResults:
    """A round's score here includes its solo, so that a player's scores add up to their total."""

    def points(closed: ClosedRound, player: str) -> int:
        answer = closed.answer_of.get(player)
        return (answer.score if answer else 0) + (SOLO_POINTS if player == closed.solo else 0)

    return RoomResults(
        [closed.best[0].score for closed in room.rounds],
        [(standing_of(each), [points(closed, each.player) for closed in room.rounds]) for each in placings],
    )


def sorted_tiles(tiles: str) -> str:
    return "".join(sorted(tiles))


def _named(closed: ClosedRound, tiles: Sequence[Tile], language: Language) -> tuple[str, str]:
    """Return a move's main word and its square."""
    word = words_made(closed.position.board, tiles)[0]
    return word.text, start_name(word.row, word.col, word.across, language)
