"""The codes that people type or scan. Each is stored and sent between services only as its hash."""

import hashlib
import re
import secrets

from lettrine.errors import Refused
from lettrine.messages.ids import ALPHABET
from lettrine.rules.clock import DAY_MS

SHORT = 12
"""57 bits, for a device link, which lasts minutes."""
LONG = 20
"""95 bits, for the codes that lie in the database and its backups."""

DEVICE_LINK_MS = 10 * 60_000
SIGN_IN_LINK_MS = DAY_MS
INVITATION_MS = 14 * DAY_MS
RECOVERY_MS = 5 * 365 * DAY_MS


def new_code(length: int) -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(length // 4)).upper()


def bare(code: str) -> str:
    """Case, spaces and dashes of any kind do not count."""
    return re.sub(r"[\W_]", "", code).lower()


def code_hash(code: str) -> str:
    return hashlib.sha256(bare(code).encode()).hexdigest()


def sign_in_link(origin: str, code: str) -> str:
    """A browser sends a fragment to nobody, so the code reaches no log and no referrer."""
    return f"{origin}/sign-in#code={code}"


def wrong_code() -> Refused:
    return Refused("unauthenticated", "This code is wrong, has been used, or has expired.")
