"""The word lists of a backup: those in its tables, and those of a folder that had not been taken in."""

import time
import zipfile
from contextlib import suppress
from pathlib import Path

import msgspec
import sqlalchemy as sa

from lettrine.lexicons import folder
from lettrine.lexicons.names import Naming
from lettrine.lexicons.parts import unpacked
from lettrine.lexicons.store import LexiconStore
from lettrine.messages.stored_lexicons import SERVER
from lettrine.records import list_contents, list_names

FOLDER = "lexicons"
WITHDRAWN = "withdrawn.json"
"""The names whose files were deleted, which the database may not know yet."""


def already_stored(engine: sa.Engine) -> set[str]:
    with engine.execution_options(writes=False).connect() as connection:
        return list_contents.whole_lists(connection)


def save_folder(data_dir: Path, bundle: zipfile.ZipFile, but_for: set[str]) -> None:
    for kept in sorted((data_dir / FOLDER).glob("*/[!.]*")):
        # A name may be withdrawn meanwhile.
        with suppress(FileNotFoundError):
            if kept.name.removesuffix(".txt.gz") not in but_for:
                bundle.write(kept, kept.relative_to(data_dir))
    if withdrawn := [each for each in folder.server_names_and_withdrawals(data_dir / FOLDER) if each.removed]:
        bundle.writestr(f"{FOLDER}/{WITHDRAWN}", msgspec.json.encode(withdrawn))


def load_folder(engine: sa.Engine, bundle: zipfile.ZipFile) -> None:
    """Take it in as a dictionary would, since none may ever see the folder of this command."""
    saved, now = zipfile.Path(bundle, f"{FOLDER}/"), time.time_ns() // 10**6
    with engine.begin() as connection:
        list_names.take_in_holders(connection, folder.holders_in(saved))
        for sha256, file in folder.lists_in(saved).items():
            # One that was damaged before the backup must not cost all the rest.
            with suppress(LookupError):
                list_contents.store_whole(connection, unpacked(file.read_bytes(), sha256), now)
        list_names.take_in_names(connection, folder.server_names_in(saved) + folder.club_names_in(saved))
        if (withdrawn := saved / WITHDRAWN).exists():
            namings = msgspec.json.decode(withdrawn.read_bytes(), type=list[Naming])
            list_names.take_in_names(connection, namings)
        list_names.renew_names(connection, now)


def fill_folder(engine: sa.Engine, data_dir: Path) -> None:
    """Copy the server's own lexicons out, for whatever reads the folder before a dictionary has."""
    with engine.execution_options(writes=False).connect() as connection, suppress(OSError):
        namings = list_names.names_of(connection, SERVER)
        for sha256 in {each.lexicon.sha256 for each in namings if not each.removed}:
            with suppress(LookupError):
                LexiconStore(data_dir).keep(sha256, list_contents.read_words(connection, sha256).compressed())
        folder.mirror_names(data_dir / FOLDER, namings)
