"""Write the stack's passwords into its `secrets` volume, once, in each form that a container reads."""

import secrets
from pathlib import Path

from lettrine.lexicons.durable import write_durably

FOLDER = Path("/secrets")


def keep(name: str, text: str) -> str:
    """Return the file's text, which is `text` unless it had one."""
    path = FOLDER / name
    if not path.exists():
        write_durably(path, text.encode())
    # Each image runs as a user of its own. It is the volume that is private.
    path.chmod(0o444)
    return path.read_text()


if __name__ == "__main__":
    redis = keep("redis-password", secrets.token_hex(32))
    postgres = keep("postgres-password", secrets.token_hex(32))
    keep("redis.conf", f"requirepass {redis}\nmasterauth {redis}\n")
    keep("redis-url", f"redis://:{redis}@redis")
    keep("bus-url", f"redis://:{redis}@bus")
    keep("bus-urls", f"redis://:{redis}@bus redis://:{redis}@bus-2")
    keep("database-url", f"postgresql://lettrine:{postgres}@postgres/lettrine")
