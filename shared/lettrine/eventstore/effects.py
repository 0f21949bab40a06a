"""What follows from some events, as data. It is stored in the same append as they are, or not at all."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from lettrine.eventstore.feed import Notice
from lettrine.streams.keys import Work


class Effects(Struct, frozen=True, kw_only=True, gc=False):
    deadline: int | None
    """When the stream next needs its service to act, if ever."""
    clock_running: bool | None = None
    """Outages are measured to the second only while some clock runs. None leaves this as it was."""
    listings: Mapping[str, int | None] = {}
    """The stream's score in some sorted sets of its own partition, by key. None takes it out of one."""
    notices: Sequence[Notice] = ()
    work: Sequence[Work] = ()
    """The durable queues that get the stream's id."""
    awaited: str = ""
    """The players that the stream has begun to wait for, between spaces. Subscribers will be notified."""
