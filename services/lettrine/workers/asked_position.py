"""From what a player sent to a position that the engine can take, or else to the cause."""

from lettrine.engine.choice import Choice, MoveChoice, SkipChoice, SwapChoice
from lettrine.engine.position import SeatPosition, facing
from lettrine.engine.possible import ImpossiblePosition
from lettrine.errors import About, Refused
from lettrine.messages.analyses import NewAnalysis, TriedTurn
from lettrine.rules.board import from_rack
from lettrine.rules.placement import words_made
from lettrine.rules.presets import rules_of
from lettrine.rules.tiles import Language, holds


def position_in(asked: NewAnalysis, language: Language) -> SeatPosition:
    try:
        return facing(
            asked.board,
            asked.rack,
            language,
            rules_of(asked.rules),
            scores=asked.scores,
            opponent_rack=asked.opponent_rack or None,
        )
    except ValueError as error:
        about: About = error.about if isinstance(error, ImpossiblePosition) else {"cause": "other"}
        raise Refused("impossible_position", f"This position is impossible: {error}.", about=about) from None


def choice_in(position: SeatPosition, tried: TriedTurn) -> Choice:
    """Refuse a turn as a game would, but for its words."""
    match tried.type, tried.tiles:
        case "skip", _:
            return SkipChoice()
        case "move", tuple(tiles):
            _check_rack(position, from_rack(tiles))
            words_made(position.board, tiles)
            return MoveChoice(tuple(sorted(tiles)))
        case "swap", str(letters) if letters:
            _check_rack(position, letters)
            if len(letters) > position.swappable:
                raise Refused("bag_too_small", f"The bag holds {position.bag}, too few for this swap.")
            return SwapChoice("".join(sorted(letters)))
        case _:
            raise Refused("invalid_request", "In `tried`, a move needs its tiles, and a swap its letters.")


def _check_rack(position: SeatPosition, tiles: str) -> None:
    if not holds(position.rack, tiles):
        raise Refused("tiles_not_on_rack", "The rack does not hold the tiles that are tried.")
