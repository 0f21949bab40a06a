"""The key by which push services know this server. A new one would void every subscription."""

import base64
import secrets

import sqlalchemy as sa

from lettrine.records.schema import server

_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


def read_key(connection: sa.Connection) -> str | None:
    key: str | None = connection.scalar(sa.select(server.c.push_key))
    return key


def make_key(connection: sa.Connection) -> str:
    """Return the key that stands, which another replica may have made first."""
    scalar = 1 + secrets.randbelow(_P256_ORDER - 1)
    new = base64.urlsafe_b64encode(scalar.to_bytes(32)).decode().rstrip("=")
    connection.execute(sa.update(server).where(server.c.push_key.is_(None)).values(push_key=new))
    key: str = connection.execute(sa.select(server.c.push_key)).scalar_one()
    return key
