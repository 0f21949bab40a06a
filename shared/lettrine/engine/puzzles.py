"""Finding puzzles: positions in which one move is far better than every other turn."""

from collections.abc import Iterator
from random import Random

from lettrine.engine.advice import by_equity
from lettrine.engine.choice import MoveChoice
from lettrine.engine.generator import after, part_of
from lettrine.engine.judge import Judge, Option
from lettrine.engine.library import Engine
from lettrine.engine.position import facing
from lettrine.engine.slurs import makes_slur, slurs
from lettrine.engine.tried import may_be_suggested
from lettrine.messages.advice import Puzzle, Theme
from lettrine.rules.board import EMPTY, EMPTY_BOARD, SIZE, Board
from lettrine.rules.placement import Word, words_made
from lettrine.rules.presets import PRESETS
from lettrine.rules.score import premium_under
from lettrine.rules.tiles import RACK_SIZE, TILE_SETS, full_bag

LEAST_LEAD = 10
_RULES = PRESETS["club"]
_MOST_GAMES_FOR_ONE = 20


def puzzle_in(engine: Engine, board: Board, rack: str) -> Puzzle | None:
    """Return None unless the rack is whole, the bag allows a swap, and one move stands out."""
    try:
        position = facing(board, rack, engine.language, _RULES)
    except ValueError:
        return None
    if len(rack) < RACK_SIZE or not position.swappable or board == EMPTY_BOARD or _shows_slur(board, engine):
        return None
    # Any legal move could be a solver's answer, so the lead is over slurs too.
    judge = Judge(engine, position, slurs=True)
    best, *others = judge.options(2, judge.own_worth())
    if not isinstance(best.choice, MoveChoice) or makes_slur(board, best.choice.tiles, engine.language):
        return None
    if (lead := round(best.equity - others[0].equity, 1)) <= LEAST_LEAD:
        return None
    words = words_made(board, best.choice.tiles)
    themes, common = _themes(judge, best, words), may_be_suggested(Judge(engine, position, "common"), best)
    return Puzzle(
        language=engine.language,
        board=board,
        rack=judge.rack.decode(),
        answer=by_equity(judge, best),
        lead=lead,
        themes=themes,
        common=common,
        difficulty=_difficulty(words, common, themes),
    )


def self_played(engine: Engine, seed: int, count: int) -> list[Puzzle]:
    """Return `count` puzzles, or fewer if they are rare. Every other one is of common words alone."""
    random, found = Random(seed), list[Puzzle]()
    for _ in range(count * _MOST_GAMES_FOR_ONE):
        common = len(found) % 2 == 1
        puzzles = (puzzle_in(engine, *position) for position in _game(engine, random, common))
        # Those of one game look alike, so it gives one at most.
        if of_game := [puzzle for puzzle in puzzles if puzzle and (puzzle.common or not common)]:
            found.append(random.choice(of_game))
        if len(found) == count:
            break
    return found


def _game(engine: Engine, random: Random, common: bool) -> Iterator[tuple[Board, str]]:
    bag, leaves, board = list(full_bag(TILE_SETS[engine.language])), ["", ""], EMPTY_BOARD
    random.shuffle(bag)
    while len(bag) > 3 * RACK_SIZE:
        leave = leaves.pop(0)
        rack = leave + "".join(bag.pop() for _ in range(RACK_SIZE - len(leave)))
        yield board, rack
        judge = Judge(engine, facing(board, rack, engine.language, _RULES), "common" if common else "whole")
        best = next(judge.by_equity(judge.own_worth()), None)
        if best is None:
            return
        squares = after(judge.board, best.turn).decode()
        board = tuple(squares[row * SIZE : (row + 1) * SIZE] for row in range(SIZE))
        leaves.append(part_of(judge.rack, best.kept).decode())


def _shows_slur(board: Board, engine: Engine) -> bool:
    lines = [*board, *map("".join, zip(*board, strict=True))]
    return not slurs(engine.language).isdisjoint(EMPTY.join(lines).upper().split(EMPTY))


def _themes(judge: Judge, best: Option, words: tuple[Word, ...]) -> tuple[Theme, ...]:
    main, *crossing = words
    held = "".join(EMPTY if at in main.fresh else letter for at, letter in enumerate(main.text))
    found: dict[Theme, bool] = {
        "bingo": len(main.fresh) == RACK_SIZE,
        "blank": any(main.text[at].islower() for at in main.fresh),
        "hook": any(len(word.text) > 3 for word in crossing),
        "parallel": len(crossing) > 1,
        "extension": max(map(len, held.split(EMPTY))) > 1,
        "triple": any(premium_under(main, at, judge.position.premiums) == "T" for at in main.fresh),
        "leave": best.turn.score < judge.own_moves()["score"].max(),
    }
    return tuple(theme for theme, holds in found.items() if holds)


def _difficulty(words: tuple[Word, ...], common: bool, themes: tuple[Theme, ...]) -> int:
    """What is hard for the lower levels is hard here: many tiles, several words, a blank, a rare word."""
    tiles, blank, keeps = len(words[0].fresh), "blank" in themes, "leave" in themes
    return 850 + 70 * tiles + 60 * (len(words) - 1) + 150 * blank + 150 * keeps + 350 * (not common)
