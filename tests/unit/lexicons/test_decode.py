import pytest

from lettrine.formats.text import decode

TEXT = "été\r\ncœur\nfaçade"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_its_mark(encoding: str, mark: str) -> None:
    assert decode((mark + TEXT).encode(encoding)) == TEXT


def test_what_is_not_unicode_is_windows_1252() -> None:
    assert decode(TEXT.encode("cp1252")) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_is_read(encoding: str) -> None:
    assert decode(("cat\n" * 100_000 + TEXT).encode(encoding)).endswith(TEXT)


@pytest.mark.parametrize("data", [b"ab\x81", "ab".encode("utf-16") + b"c"])
def test_a_byte_that_means_nothing_is_marked(data: bytes) -> None:
    assert decode(data) == "ab\ufffd"
