"""Storing the games that players enter by hand. Only what was typed is kept, and it is scored on reading."""

import asyncio

import msgspec
import sqlalchemy as sa
from msgspec.structs import asdict

from lettrine.errors import Refused
from lettrine.lexicons.info import LexiconInfo
from lettrine.messages.entered_games import (
    MAX_ENTERED_GAMES,
    DeleteEnteredGame,
    EnteredGameSummary,
    ExportEnteredGames,
    ListEnteredGames,
    SavedGame,
    SaveEnteredGame,
    ScoredGame,
    ShowEnteredGame,
)
from lettrine.records import private_rows
from lettrine.records.database import Database
from lettrine.records.engine import insert
from lettrine.records.entered_sheet import scored
from lettrine.records.schema import entered_games
from lettrine.request import Handler
from lettrine.streams.envelopes import encode

EXPORTED_AT_ONCE = 20

_row = entered_games.c


def entered_game_handlers(database: Database) -> list[Handler]:
    read, write = database.read, database.write

    async def save(request: SaveEnteredGame, at: int) -> ScoredGame:
        game = SavedGame(**asdict(request.game), id=request.id, saved_at=at)
        shown = await asyncio.to_thread(scored, game, request.lexicon)
        await write(save_game, request.player, game, request.lexicon, _summary(shown))
        return shown

    async def show(request: ShowEnteredGame, _at: int) -> ScoredGame:
        return await asyncio.to_thread(scored, *await read(fetch_game, request.player, request.id))

    return [
        SaveEnteredGame.answered_by(save),
        ShowEnteredGame.answered_by(show),
        DeleteEnteredGame.answered_by(lambda asked, at: write(delete_game, asked, at)),
        ListEnteredGames.answered_by(lambda asked, _: read(list_games, asked)),
        ExportEnteredGames.answered_by(lambda asked, _: read(export_games, asked)),
    ]


def save_game(
    connection: sa.Connection, player: str, game: SavedGame, lexicon: LexiconInfo, summary: EnteredGameSummary
) -> None:
    """A request that is delivered late does not undo a newer one."""
    private_rows.lock_for_writing(connection, player)
    others = sa.select(sa.func.count()).where(_row.player == player, _row.id != game.id)
    if connection.execute(others).scalar_one() >= MAX_ENTERED_GAMES:
        raise Refused("invalid_request", f"You have entered {MAX_ENTERED_GAMES} games. Delete one first.")
    texts = {"lexicon": lexicon, "summary": summary, "game": game}
    values = {"saved_at": game.saved_at} | {name: encode(value).decode() for name, value in texts.items()}
    connection.execute(
        insert(connection, entered_games)
        .values(player=player, id=game.id, **values)
        .on_conflict_do_update(
            index_elements=["player", "id"], set_=values, where=_row.saved_at <= game.saved_at
        )
    )


def fetch_game(connection: sa.Connection, player: str, id: str) -> tuple[SavedGame, LexiconInfo]:
    found = connection.execute(sa.select(entered_games).where(_row.player == player, _row.id == id)).first()
    if found is None:
        raise Refused("not_found", "You have entered no game with this id.")
    return _decode_game(found.game), msgspec.json.decode(found.lexicon, type=LexiconInfo)


def delete_game(connection: sa.Connection, request: DeleteEnteredGame, at: int) -> None:
    own = (_row.player == request.player) & (_row.id == request.id)
    connection.execute(sa.delete(entered_games).where(own, _row.saved_at <= at))


def list_games(connection: sa.Connection, request: ListEnteredGames) -> list[EnteredGameSummary]:
    own = sa.select(_row.summary).where(_row.player == request.player).order_by(_row.saved_at.desc(), _row.id)
    page = connection.scalars(own.offset(request.after).limit(request.limit))
    return [msgspec.json.decode(summary, type=EnteredGameSummary) for summary in page]


def export_games(connection: sa.Connection, request: ExportEnteredGames) -> list[SavedGame]:
    own = sa.select(_row.game).where(_row.player == request.player, _row.id > request.after)
    return [_decode_game(game) for game in connection.scalars(own.order_by(_row.id).limit(EXPORTED_AT_ONCE))]


def _decode_game(text: str) -> SavedGame:
    return msgspec.json.decode(text, type=SavedGame)


def _summary(game: ScoredGame) -> EnteredGameSummary:
    sheet = game.sheet
    return EnteredGameSummary(
        game.id,
        game.title,
        game.lexicon,
        game.players,
        sheet.final.scores,
        sheet.turns,
        sheet.status,
        game.saved_at,
    )
