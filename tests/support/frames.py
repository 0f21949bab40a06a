"""Reading the frames of a player's channel, and those around a game."""

from websockets.sync.client import connect

from tests.support.api import Socket


def channel(caller, url=None):
    address = f"{(url or caller.url).replace('http', 'ws')}/api/v1/me/live"
    return Socket(connect(address, additional_headers=caller.headers, proxy=None), caller.received)


def frames_until(socket, **wanted):
    """Return the frames up to the first that has these fields."""
    frames = [socket.read()]
    while not wanted.items() <= frames[-1].items():
        frames.append(socket.read())
    return frames


def next_frame(socket, **wanted):
    return frames_until(socket, **wanted)[-1]
