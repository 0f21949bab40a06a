import pytest


@pytest.fixture
def words(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    (tmp_path / "words.txt").write_text("semaine\nété\n")
    return tmp_path / "words.txt"
