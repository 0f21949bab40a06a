"""The rule fields that a game can set, and their two presets."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

Preset = Literal["classic", "club"]
ChallengeRule = Literal["void", "single", "double", "five", "fisf"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """Fields left out are those of `classic`. The bound on `idle_rounds` bounds a game's turns."""

    seven_tile_bonus: Annotated[int, Meta(ge=0, le=1000)] = 0
    swap_min_bag: Annotated[int, Meta(ge=0, le=200)] = 1
    idle_rounds: Annotated[int, Meta(ge=1, le=20)] = 3
    challenge: ChallengeRule | UnsetType = UNSET

    def __post_init__(self) -> None:
        # `void` is never written, since older clients and verifiers refuse a field that they do not know.
        if self.challenge == "void":
            force_setattr(self, "challenge", UNSET)

    @property
    def challenge_rule(self) -> ChallengeRule:
        return "void" if self.challenge is UNSET else self.challenge


PRESETS: dict[Preset, Rules] = {
    "classic": Rules(),
    "club": Rules(seven_tile_bonus=50, swap_min_bag=7),
}


def rules_of(chosen: Preset | Rules) -> Rules:
    return PRESETS[chosen] if isinstance(chosen, str) else chosen
