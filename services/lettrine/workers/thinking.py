"""The tasks that search for moves. Each is a pure function of a position that a seat could see."""

import os
import threading
import zlib
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, get_args

import platformdirs
from msgspec import Struct

from lettrine.engine.choice import Choice
from lettrine.engine.position import SeatPosition
from lettrine.engine.verdicts import PlayedTurn, Verdict
from lettrine.lexicons.store import LexiconStore
from lettrine.messages.advice import Advice, Puzzle
from lettrine.messages.bots import Level
from lettrine.messages.reviews import Suggestion
from lettrine.rules.board import Board
from lettrine.rules.duplicate.questions import FindBestMoves
from lettrine.rules.duplicate.tops import ScoredMove
from lettrine.rules.tiles import Language
from lettrine.streams.keys import Pool
from lettrine.workers.jobs import Job

if TYPE_CHECKING:
    from lettrine.engine.library import Engine, Engines


class Lexicon(Struct, frozen=True):
    sha256: str
    language: Language


class Need(Struct, frozen=True):
    """What a worker must have loaded for a job. The searches that look `ahead` take far longer to compile."""

    lexicon: Lexicon
    ahead: bool = False


class Thought(Struct, frozen=True):
    lexicon: Lexicon
    position: SeatPosition
    level: Level
    seconds: float
    looks_ahead: bool


class Analysis(Struct, frozen=True):
    lexicon: Lexicon
    positions: list[SeatPosition]
    count: int
    by: Literal["score", "equity"]


class AdviceWanted(Struct, frozen=True):
    lexicon: Lexicon
    position: SeatPosition
    tried: Choice | None
    seconds: float = 0


class PuzzlesWanted(Struct, frozen=True):
    """Each position is a board and a rack."""

    lexicon: Lexicon
    positions: list[tuple[Board, str]]


class TurnsToJudge(Struct, frozen=True):
    lexicon: Lexicon
    turns: list[PlayedTurn]


MASTER_SEARCHES = 40_000
LONGEST_THOUGHT_SECONDS = 2.0

_ANY_CHOICE: Any = Choice
THINK: Job[Thought, Choice] = Job("think", Thought, _ANY_CHOICE, seconds=8, pool="play")
ANALYSE = Job("analyse", Analysis, list[list[Suggestion]], seconds=30, pool="play")
JUDGE = Job("judge", TurnsToJudge, list[Verdict], seconds=30)
ADVISE = Job("advise", AdviceWanted, Advice, seconds=30)
FIND_PUZZLES = Job("find-puzzles", PuzzlesWanted, list[Puzzle], seconds=10)
TOP = Job("top", FindBestMoves, tuple[ScoredMove, ...], seconds=3, pool="play")
WARM = {pool: Job(f"warm-{pool}", Need, bool, seconds=4, pool=pool) for pool in get_args(Pool)}

OTHER_GRAPHS_KEPT = 100
"""Of clubs' lists, and of lists since replaced. A list has up to four."""


def seconds_in_a_crowd(seconds: float, others_thinking: int) -> float:
    """Bots that think at once on one worker share the longest thought's time, so that none is late."""
    return min(seconds, LONGEST_THOUGHT_SECONDS / max(1, others_thinking))


class Thinker:
    """Numba and the graphs are loaded on first use, so a server with no bot game never holds them."""

    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.graphs = _graphs_folder(data_dir)
        self._thinking: set[int] = set()

    def warm_up(self, lexicon: Lexicon, ahead: bool) -> None:
        from lettrine.engine.graph.cache import keep_newest
        from lettrine.engine.prepare import warm_up, warm_up_generator

        (warm_up if ahead else warm_up_generator)(self._engine(lexicon))
        of_server = tuple(each.sha256 for each in LexiconStore(self.data_dir).list())
        keep_newest(self.graphs, OTHER_GRAPHS_KEPT, spared=of_server)

    def think(self, thought: Thought) -> Choice:
        from lettrine.engine.bots import choose

        position = thought.position
        # From the position alone, so that a seeded game against a bot can be played again.
        seed = zlib.crc32(f"{position.board}{position.rack}{position.idle}".encode())
        engine = self._engine(thought.lexicon)
        seconds = seconds_in_a_crowd(thought.seconds, len(self._thinking))
        self._thinking.add(threading.get_ident())
        try:
            return choose(engine, position, thought.level, seed, seconds, MASTER_SEARCHES)
        finally:
            self._thinking.remove(threading.get_ident())

    def analyse(self, analysis: Analysis) -> list[list[Suggestion]]:
        from lettrine.engine.analysis import best_moves

        engine = self._engine(analysis.lexicon)
        found = [best_moves(engine, position, analysis.count, analysis.by) for position in analysis.positions]
        return [[Suggestion(m.tiles, m.word, m.square, m.score, m.leave) for m in moves] for moves in found]

    def judge(self, asked: TurnsToJudge) -> list[Verdict]:
        from lettrine.engine.coach import judge_turn

        return [judge_turn(self._engine(asked.lexicon), turn) for turn in asked.turns]

    def advise(self, wanted: AdviceWanted) -> Advice:
        from lettrine.engine.advice import advise

        return advise(
            self._engine(wanted.lexicon), wanted.position, seconds=wanted.seconds, tried=wanted.tried
        )

    def find_puzzles(self, wanted: PuzzlesWanted) -> list[Puzzle]:
        from lettrine.engine.puzzles import puzzle_in

        engine = self._engine(wanted.lexicon)
        return [puzzle for position in wanted.positions if (puzzle := puzzle_in(engine, *position))]

    def best_duplicate_moves(self, question: FindBestMoves) -> tuple[ScoredMove, ...]:
        from lettrine.engine.tops import best_duplicate_moves

        return best_duplicate_moves(self._engines.of(question.lexicon_sha256, question.language), question)

    def _engine(self, lexicon: Lexicon) -> "Engine":
        return self._engines.of(lexicon.sha256, lexicon.language)

    @cached_property
    def _engines(self) -> "Engines":
        from lettrine.engine.library import Engines

        return Engines(self.data_dir, self.graphs)


def _graphs_folder(data_dir: Path) -> Path:
    """Graphs are named by content, so all of a user's servers can share them."""
    with suppress(OSError, RuntimeError):
        folder = platformdirs.user_cache_path("lettrine", appauthor=False) / "graphs"
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    return data_dir / "graphs"
