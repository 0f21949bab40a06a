"""What a bot decides. As JSON, each is a turn of the API without its `id` and `turn`."""

from msgspec import Struct

from lettrine.rules.board import Tile


class MoveChoice(Struct, frozen=True, tag="move"):
    tiles: tuple[Tile, ...]


class SwapChoice(Struct, frozen=True, tag="swap"):
    tiles: str


class SkipChoice(Struct, frozen=True, tag="skip"):
    pass


Choice = MoveChoice | SwapChoice | SkipChoice
