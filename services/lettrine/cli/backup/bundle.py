"""A backup's file, and the order that makes it consistent without stopping the server.

Games are read first, each in one piece. One that leaves Redis meanwhile is already in the database,
which is read later, and one that is in both is taken from the database. Word lists and players
come after the games that name them, and players last, so that no token outlives a ban that was saved.
"""

import os
import tempfile
import time
import zipfile
import zlib
from functools import partial
from pathlib import Path
from typing import IO

import msgspec
from msgspec import Struct

from lettrine.cli import stores
from lettrine.cli.backup import database_rows, redis_contents, word_lists
from lettrine.cli.backup.offline_redis import with_its_redis
from lettrine.cli.database import open_database, pair_stores
from lettrine.cli.options import fail
from lettrine.runtime.settings import Settings
from lettrine.streams import keys

FORMAT = 1
MANIFEST = "lettrine.json"


class Manifest(Struct, frozen=True):
    """`at` is when the reading began, and `schema` the database's last migration."""

    format: int
    at: int
    schema: str


def save(path: Path, data: Path | None) -> str:
    """Return what was saved. The file appears whole or not at all."""
    try:
        if path.exists():
            raise FileExistsError
        with (
            with_its_redis(data, create=False) as settings,
            tempfile.TemporaryDirectory(dir=path.absolute().parent) as beside,
            tempfile.NamedTemporaryFile(dir=beside, delete=False) as draft,
        ):
            saved = write(settings, draft)
            # The name is taken first, so that nothing is overwritten. A link would do both, but FAT has none.
            path.touch(exist_ok=False)
            Path(draft.name).replace(path)
    except FileExistsError:
        fail(f"{path} exists. Choose another name.")
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}.")
    return saved


def write(settings: Settings, file: IO[bytes], or_fail: bool = True) -> str:
    """Put a backup in `file` and on the disk, and return what was saved. `or_fail` is as in `with_redis`."""
    # Zip has no dates before 1980, which a machine with no clock can have.
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as bundle:
        at = int(time.time() * 1000)
        in_redis = stores.with_redis(settings, partial(redis_contents.save_games, bundle=bundle), or_fail)
        with open_database(settings, migrated=False) as engine:
            stored_lists = word_lists.already_stored(engine)
            schema, archived = database_rows.save(engine, bundle)
        stores.with_redis(settings, partial(redis_contents.save_players, bundle=bundle), or_fail)
        word_lists.save_folder(settings.data_dir, bundle, but_for=stored_lists)
        with bundle.open(MANIFEST, "w") as manifest:
            manifest.write(msgspec.json.encode(Manifest(FORMAT, at, schema)))
    file.flush()
    os.fsync(file.fileno())
    return _counted(in_redis, archived)


def load(path: Path, data: Path | None) -> str:
    """Return what was restored. Nothing is written unless the file is whole and the server empty."""
    with _opened(path) as bundle, with_its_redis(data, create=True) as settings:
        manifest = manifest_of(bundle)
        if stores.with_redis(settings, redis_contents.holds_anything):
            fail("This server already has games or players. Restore to an empty one.")
        with open_database(settings, create=True) as engine:
            archived = database_rows.load(engine, bundle, manifest.schema)
            pair_stores(settings, engine)
            word_lists.load_folder(engine, bundle)
            word_lists.fill_folder(engine, settings.data_dir)
            stores.with_redis(settings, lambda store: store.call("DEL", keys.LEXICON_NAMES))
            in_redis = stores.with_redis(
                settings,
                lambda store: redis_contents.load(
                    store,
                    bundle,
                    partial(database_rows.is_account, engine),
                    partial(database_rows.has_game, engine),
                    database_rows.unaudited(engine),
                ),
            )
    return _counted(in_redis, archived)


def manifest_of(bundle: zipfile.ZipFile) -> Manifest:
    return msgspec.json.decode(bundle.read(MANIFEST), type=Manifest)


def _opened(path: Path) -> zipfile.ZipFile:
    try:
        bundle = zipfile.ZipFile(path)
        format_ = msgspec.json.decode(bundle.read(MANIFEST))["format"]
        if format_ != FORMAT:
            fail(f"{path} is a backup of format {format_}, from a newer Lettrine. Upgrade this one.")
        manifest_of(bundle)
        if damaged := bundle.testzip():
            fail(f"{path} is damaged, in {damaged}.")
    except OSError as error:
        fail(f"{path} cannot be read: {error.strerror}.")
    except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError):
        fail(f"{path} is not a whole backup of Lettrine.")
    return bundle


def _counted(in_redis: int, archived: int) -> str:
    return f"{in_redis:,} live and {archived:,} archived games"
