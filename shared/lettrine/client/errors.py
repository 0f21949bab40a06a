"""What the client raises."""


class LettrineError(Exception):
    pass


class Refused(LettrineError):
    """The server said no, and changed nothing. `words` comes with the code `invalid_words`."""

    def __init__(self, code: str, detail: str, words: tuple[str, ...] = ()) -> None:
        super().__init__(f"{code}: {detail}")
        self.code = code
        self.detail = detail
        self.words = words


class Unavailable(LettrineError):
    """The server did not answer within the client's patience. The request may have been carried out."""


class Unfair(LettrineError):
    """A game's log does not verify, or is not the game that this client was shown."""
