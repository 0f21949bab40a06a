"""Checking the keys that a browser gives with its subscription, so that a wrong one is refused at once."""

import base64
import re

from lettrine.errors import Refused

AUTH_BYTES = 16
POINT_BYTES = 65

# The curve P-256 is y² = x³ − 3x + B, modulo P.
_P = 2**256 - 2**224 + 2**192 + 2**96 - 1
_B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B


def check_keys(p256dh: str, auth: str) -> None:
    point = _decoded(p256dh)
    x, y = int.from_bytes(point[1:33]), int.from_bytes(point[33:])
    if len(point) != POINT_BYTES or point[0] != 4 or max(x, y) >= _P or (y * y - x**3 + 3 * x - _B) % _P:
        raise Refused("invalid_request", "`keys.p256dh` is an uncompressed point of P-256, in base64url.")
    if len(_decoded(auth)) != AUTH_BYTES:
        raise Refused("invalid_request", f"`keys.auth` is {AUTH_BYTES} bytes, in base64url.")


def _decoded(text: str) -> bytes:
    """It is empty if the text is not base64url."""
    bare = text.rstrip("=")
    if not re.fullmatch(r"[A-Za-z0-9_-]+", bare) or len(bare) % 4 == 1:
        return b""
    return base64.urlsafe_b64decode(bare + "==")
