"""What a power cut leaves in Redis's files is mended. Any other damage is refused, and left as it is."""

import os
import subprocess
import sys
from pathlib import Path

import hiredis
import pytest

from lettrine.cli.run.append_only import listed_files, mend
from lettrine.cli.run.redis_program import OLDEST, Version, is_sure_to_read, writer_of
from lettrine.runtime.settings import SettingsError


def packed(*commands):
    return b"".join(hiredis.pack_command(tuple(command.split())) for command in commands)


ACKNOWLEDGED = packed("SELECT 0", "SET name Ada", "MULTI", "XADD log 0-1 line {}", "ZADD due 5 log", "EXEC")
UNDER_WAY = packed("MULTI", "XADD log 0-2 line {}", "ZADD due 9 log", "EXEC")


def folder_with(tmp_path, writes, base=b"REDIS0010\xfa\tredis-ver\x067.0.15"):
    files = tmp_path / "redis/appendonlydir"
    files.mkdir(parents=True, exist_ok=True)
    (files / "appendonly.aof.manifest").write_text(
        "file appendonly.aof.1.base.rdb seq 1 type b\n"
        "file appendonly.aof.1.incr.aof seq 1 type i startoffset 0\n"
    )
    (files / "appendonly.aof.1.base.rdb").write_bytes(base)
    (files / "appendonly.aof.1.incr.aof").write_bytes(writes)
    return files / "appendonly.aof.1.incr.aof"


def test_whole_files_are_left_alone(tmp_path):
    folder_with(tmp_path, ACKNOWLEDGED)

    assert mend(tmp_path) is None
    assert not (tmp_path / "repairs").exists()


@pytest.mark.parametrize("zeros", [b"", b"\0" * 512], ids=["dropped", "zeroed"])
def test_a_write_cut_at_any_byte_is_removed_and_a_copy_is_kept(tmp_path, zeros):
    for length in range(0 if zeros else 1, len(UNDER_WAY)):
        torn = ACKNOWLEDGED + UNDER_WAY[:length] + zeros
        file = folder_with(tmp_path, torn)

        said = mend(tmp_path)

        (copy,) = (tmp_path / "repairs").iterdir()
        assert (file.read_bytes(), copy.read_bytes(), str(copy) in said) == (ACKNOWLEDGED, torn, True)
        copy.unlink()


@pytest.mark.skipif(sys.platform != "linux", reason="the script runs in a Linux container")
@pytest.mark.parametrize("zeros", [b"", b"\0" * 512], ids=["dropped", "zeroed"])
def test_under_compose_redis_is_never_left_a_transaction_that_is_unfinished(tmp_path, zeros):
    (tmp_path / "docker-entrypoint.sh").symlink_to("/bin/true")
    script = Path(__file__).parents[3] / "deploy/redis/mend-and-start.sh"
    variables = {"REDIS_DATA": str(tmp_path / "redis"), "PATH": f"{tmp_path}:{os.environ['PATH']}"}

    for length in [*range(len(packed("MULTI")), len(UNDER_WAY), 7), len(UNDER_WAY) - 1, len(UNDER_WAY)]:
        file = folder_with(tmp_path, ACKNOWLEDGED + UNDER_WAY[:length] + zeros)

        subprocess.run(["sh", script], env=variables, check=True, capture_output=True)

        assert file.read_bytes() == ACKNOWLEDGED + (UNDER_WAY if length == len(UNDER_WAY) else b"")
    assert ACKNOWLEDGED + UNDER_WAY[:-1] + zeros in map(
        Path.read_bytes, (tmp_path / "redis/repairs").iterdir()
    )


@pytest.mark.parametrize(
    "damaged",
    [
        ACKNOWLEDGED[:30] + b"\0" * 20 + ACKNOWLEDGED[50:],
        ACKNOWLEDGED.replace(b"$3\r\nAda", b"$3000\r\nAda"),
        ACKNOWLEDGED.replace(b"*3\r\n$3\r\nSET", b"+3\r\n$3\r\nSET"),
        ACKNOWLEDGED[:-2] + b"??",
        ACKNOWLEDGED + b"some other file's text",
        ACKNOWLEDGED + b"\0" * 2_000_000,
    ],
    ids=["a hole", "a wrong length", "a wrong type", "a wrong end", "foreign text", "too many zeros"],
)
def test_damage_that_may_hide_an_acknowledged_write_is_refused_with_the_remedy(tmp_path, damaged):
    file = folder_with(tmp_path, damaged)

    with pytest.raises(SettingsError, match=r"is damaged at byte .*lettrine restore"):
        mend(tmp_path)
    assert file.read_bytes() == damaged


@pytest.mark.parametrize("lost", ["appendonly.aof.manifest", "appendonly.aof.1.base.rdb"])
def test_a_missing_file_is_named_before_redis_can_start_empty(tmp_path, lost):
    folder_with(tmp_path, ACKNOWLEDGED * 5).with_name(lost).unlink()

    with pytest.raises(SettingsError, match=f"{lost}.* is missing"):
        listed_files(tmp_path)


@pytest.mark.parametrize(
    ("base", "writer", "readers"),
    [
        (b"REDIS0010\xfa\tredis-ver\x067.0.15", OLDEST, {"Redis 7.0", "Redis 8.8", "Valkey 9.0"}),
        (b"REDIS0014\xfa\tredis-ver\x058.8.0", Version("redis", (8, 8)), {"Redis 8.8"}),
        (b"VALKEY080\xfa\nvalkey-ver\x059.0.1", Version("valkey", (9, 0)), {"Valkey 9.0"}),
    ],
)
def test_only_a_later_version_of_the_same_family_is_sure_to_read_a_folder(tmp_path, base, writer, readers):
    folder_with(tmp_path, b"", base)

    def reads(name):
        family, number = name.split()
        program = tmp_path / name
        program.write_text(f"#!/bin/sh\necho {family} server v={number}.1\n")
        program.chmod(0o755)
        return is_sure_to_read(str(program), writer)

    assert writer_of(tmp_path) == writer
    assert set(filter(reads, ["Redis 6.2", "Redis 7.0", "Redis 8.8", "Valkey 9.0"])) == readers
