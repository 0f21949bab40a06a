"""What the bag can be asked, besides the rules' own questions: `Deal`, `Draw` and `Reveal`."""

from lettrine.request import BagRequest


class Commit(BagRequest[str], frozen=True, tag="commit"):
    """Answered with the commitment to the game's seed, which is made only once."""

    game: str
    chosen_seed: str | None
