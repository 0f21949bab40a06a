"""What the bag can be asked, besides the rules' own questions: `Deal`, `Draw`, `DrawRack` and `Reveal`."""

from lettrine.request import BagRequest


class Commit(BagRequest[str], frozen=True, tag="commit"):
    """Answered with the commitment to the game's seed, which is made only once."""

    game: str
    chosen_seed: str | None


class CommitDaily(BagRequest[str], frozen=True, tag="commit_daily"):
    """Like `Commit`, with the seed that all of that day's rooms share in that lexicon."""

    game: str
    day: int
    lexicon: str
