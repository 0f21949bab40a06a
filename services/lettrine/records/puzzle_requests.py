"""Answering requests about puzzles. None needs the engine, since each puzzle is stored with its answer."""

import asyncio

import sqlalchemy as sa

from lettrine.engine.first_puzzles import first_puzzles
from lettrine.errors import Refused
from lettrine.messages.puzzles import (
    ExportFirstTries,
    ListSolverRatings,
    PickPuzzle,
    PuzzleOutcome,
    PuzzleView,
    ShowDailyPuzzle,
    ShowPuzzle,
    TryPuzzle,
)
from lettrine.records import puzzle_store, puzzle_tries
from lettrine.records.database import Database
from lettrine.records.puzzle_store import StoredPuzzle
from lettrine.request import Handler
from lettrine.room_model.daily import day_of
from lettrine.rules.board import PREMIUMS, Tile, from_rack
from lettrine.rules.placement import words_made
from lettrine.rules.presets import PRESETS
from lettrine.rules.questions import CheckWords
from lettrine.rules.score import score_move
from lettrine.rules.tiles import TILE_SETS, holds
from lettrine.streams.bus import Bus

DICTIONARY_SECONDS = 2


def puzzle_handlers(database: Database, bus: Bus) -> list[Handler]:
    puzzles, read = _Puzzles(database, bus), database.read
    return [
        PickPuzzle.answered_by(puzzles.pick),
        ShowDailyPuzzle.answered_by(puzzles.show_daily),
        ShowPuzzle.answered_by(puzzles.show),
        TryPuzzle.answered_by(puzzles.judge),
        ListSolverRatings.answered_by(lambda asked, at: read(puzzle_tries.list_ratings, asked.player, at)),
        ExportFirstTries.answered_by(lambda asked, _: read(puzzle_tries.export_tries, asked)),
    ]


class _Puzzles:
    def __init__(self, database: Database, bus: Bus) -> None:
        self._database = database
        self._bus = bus
        self._unstored = list(TILE_SETS)
        self._storing = asyncio.Lock()

    async def pick(self, request: PickPuzzle, _at: int) -> PuzzleView:
        await self._store_first_set()
        return await self._database.read(_pick, request)

    async def show_daily(self, request: ShowDailyPuzzle, at: int) -> PuzzleView:
        await self._store_first_set()
        database, language, day = self._database, request.language, day_of(at)
        puzzle = await database.read(puzzle_store.find_daily, language, day)
        puzzle = puzzle or await database.write(puzzle_store.choose_daily, language, day)
        return await database.read(puzzle_tries.view_of, puzzle, request.player)

    async def show(self, request: ShowPuzzle, _at: int) -> PuzzleView:
        await self._store_first_set()
        return await self._database.read(puzzle_tries.view_of, request.puzzle, request.player)

    async def judge(self, request: TryPuzzle, at: int) -> PuzzleOutcome:
        await self._store_first_set()
        stored = await self._database.read(puzzle_store.fetch_puzzle, request.puzzle)
        score = await self._score_if_legal(stored, request.tiles) if request.tiles else 0
        return await self._database.write(puzzle_tries.record_try, request, score, at)

    async def _score_if_legal(self, stored: StoredPuzzle, tiles: tuple[Tile, ...]) -> int:
        puzzle = stored.puzzle
        if not holds(puzzle.rack, from_rack(tiles)):
            raise Refused("tiles_not_on_rack", "The puzzle's rack does not hold these tiles.")
        words = words_made(puzzle.board, tiles)
        spelled = tuple(dict.fromkeys(word.text.upper() for word in words))
        invalid = (await self._bus.ask(CheckWords(stored.lexicon_sha256, spelled), DICTIONARY_SECONDS)).words
        if invalid:
            raise Refused("invalid_words", f"Not in the lexicon: {', '.join(invalid)}.", invalid)
        return score_move(
            words, TILE_SETS[puzzle.language].values, PREMIUMS, PRESETS["club"].seven_tile_bonus
        ).total

    async def _store_first_set(self) -> None:
        """Once in each process, and only when asked: a start stays quick, and an upgrade adds its set."""
        async with self._storing:
            if not self._unstored:
                # A restore may have replaced the tables since.
                self._unstored = await self._database.read(puzzle_store.languages_without_puzzles)
            while self._unstored:
                found = await asyncio.to_thread(first_puzzles, self._unstored[-1])
                await self._database.write(puzzle_store.add_puzzles, found, None)
                self._unstored.pop()


def _pick(connection: sa.Connection, request: PickPuzzle) -> PuzzleView:
    solver, _ = puzzle_tries.solver_of(connection, request.player, request.language)
    return puzzle_tries.view_of(
        connection, puzzle_store.pick_near(connection, request, solver.rating.rating), None
    )
