"""The dictionary's requests."""

from lettrine.messages import stored_lexicons as asked
from lettrine.records import list_contents, list_names
from lettrine.records.database import Database
from lettrine.request import Handler


def lexicon_handlers(database: Database) -> list[Handler]:
    read, write = database.read, database.write
    return [
        asked.ExpectLists.answered_by(lambda it, at: write(list_contents.expect, it.hashes, at)),
        asked.StoreListPart.answered_by(lambda it, at: write(list_contents.store_part, it.part, at)),
        asked.KeepList.answered_by(lambda it, _: write(list_contents.keep, it.sha256)),
        asked.FetchStoredPart.answered_by(
            lambda it, at: read(list_contents.fetch_part, it.sha256, it.number, at)
        ),
        asked.NameList.answered_by(lambda it, at: write(list_names.name_list, it.lexicon, at)),
        asked.RemoveName.answered_by(lambda it, at: write(list_names.remove_name, it.name, at)),
        asked.TakeInNames.answered_by(lambda it, _: write(list_names.take_in_names, it.namings)),
        asked.TakeInHolders.answered_by(lambda it, _: write(list_names.take_in_holders, it.holders)),
        asked.FetchNames.answered_by(lambda it, _: read(list_names.names_of, it.club)),
        asked.FetchHolders.answered_by(lambda it, _: read(list_names.holders_of, it.sha256)),
    ]
