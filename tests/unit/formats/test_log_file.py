import codecs
import os
import threading

import pytest

from lettrine.formats.log_file import MAX_LINES, DamagedLog, LogFile, looks_like_log, read_log, write_log
from lettrine.formats.unreadable import MAX_FILE_BYTES, Unreadable, read_file
from tests.support.logs import finished

NAMES = {"ann": "Zoé \u2028 李", "bob": '"}\n<b>'}
RESAVES = {
    "as it is": lambda data: data,
    "with a byte order mark": lambda data: codecs.BOM_UTF8 + data,
    "with CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "with CR": lambda data: data.replace(b"\n", b"\r"),
    "as UTF-16": lambda data: data.decode().replace("\n", "\r\n").encode("utf-16"),
    "as UTF-16 with no mark": lambda data: data.decode().encode("utf-16-be"),
    "with blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \n\n"),
    "with padding": lambda data: data.replace(b"\n", b" \t\n  "),
    "with no last line end": lambda data: data.rstrip(),
}


def texts():
    return [line.text for line in finished()]


@pytest.mark.parametrize("resave", RESAVES.values(), ids=RESAVES)
def test_a_download_gives_back_the_stored_lines_and_the_names(resave):
    data = resave(write_log(texts(), NAMES))
    assert looks_like_log(data)
    assert read_log(data) == LogFile(list(finished()), NAMES)


def test_a_download_is_the_lines_byte_for_byte_and_then_the_names():
    assert (
        write_log([b"1", b"2"], {"ann": "Zoé"}) == '1\n2\n{"type":"names","names":{"ann":"Zoé"}}\n'.encode()
    )


def test_the_names_are_optional():
    assert read_log(b"\n".join(texts())) == LogFile(list(finished()), {})


def test_a_gcg_file_is_no_log_even_if_a_note_quotes_one():
    assert not looks_like_log(b"#note see\n" + texts()[0])
    assert not looks_like_log(b"")


def test_a_log_is_recognised_with_its_first_line_damaged():
    assert looks_like_log(b"\n".join(texts())[40:])


def test_a_newer_format_is_refused_by_name_whatever_its_lines_hold():
    with pytest.raises(Unreadable, match=r"line 2: this log has format 7, .* up to format 1"):
        read_log(b'\n{"format":7,"shape":"new"}\n[]\n')


def test_a_line_that_is_no_event_is_named_by_its_place_in_the_file_and_in_the_chain():
    lines = texts()
    lines[2] = lines[2].replace(b'"seat":1', b'"seat":"one"')
    with pytest.raises(DamagedLog, match=r"line 5: not an event .*seat") as caught:
        read_log(b"\r\n\r\n".join(lines))
    assert caught.value.version == 3


@pytest.mark.parametrize(
    "data",
    [b"", b" \n", b'{"code":"not_found"}', b'{"type":"names","names":{}}', b'{"a":' + b"[" * 100_000],
    ids=["empty", "blank", "other JSON", "names alone", "deep"],
)
def test_a_file_with_no_event_is_not_a_damaged_log_but_no_log(data):
    with pytest.raises(Unreadable) as caught:
        read_log(data)
    assert not isinstance(caught.value, DamagedLog)


def test_too_many_lines_are_refused():
    with pytest.raises(Unreadable, match="20,000 turns"):
        read_log(b"{}\n" * (MAX_LINES + 1))


def test_a_cause_is_one_short_printable_line():
    text = str(Unreadable("a\n\x1b[2J" + "b" * 10_000, 3))
    assert text.startswith(r"line 3: a\n\x1b[2Jb")
    assert len(text) < 400


def test_what_is_not_a_file_of_a_fair_size_is_refused_with_the_cause(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    causes = {"huge": "16 MiB", "absent": "no such file", ".": "a folder", "huge/x": "cannot be read"}
    for name, cause in causes.items():
        with pytest.raises(Unreadable, match=cause):
            read_file(tmp_path / name)


def test_an_endless_file_is_refused():
    with pytest.raises(Unreadable, match="too large"):
        read_file("/dev/zero")


def test_a_pipe_is_read_to_its_end():
    reading, writing = os.pipe()
    data = b"x" * 1_000_000

    def write():
        with os.fdopen(writing, "wb") as pipe:
            pipe.write(data)

    threading.Thread(target=write, daemon=True).start()
    with os.fdopen(reading):
        assert read_file(f"/dev/fd/{reading}") == data


def test_a_pipe_that_nobody_writes_to_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert read_file(tmp_path / "pipe") == b""
