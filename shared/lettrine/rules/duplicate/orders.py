"""What an organiser can ask of their room."""

from msgspec import Struct


class _Order(Struct, frozen=True, tag_field="type", gc=False):
    player: str


class Start(_Order, frozen=True, tag="start"):
    pass


class Close(_Order, frozen=True, tag="close"):
    round: int


class Pause(_Order, frozen=True, tag="pause"):
    pass


class Resume(_Order, frozen=True, tag="resume"):
    pass


class End(_Order, frozen=True, tag="end"):
    """Its event holds the seed, so the bag must be asked first."""


Order = Start | Close | Pause | Resume | End
