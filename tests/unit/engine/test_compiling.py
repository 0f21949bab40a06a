import subprocess
import sys
import tempfile

import pytest

from lettrine.engine.kernels import compiling


def doubled(number):
    return 2 * number


@pytest.fixture
def blocked(tmp_path, monkeypatch):
    """A place where no folder can be made, even by root. The package's own folder is there."""
    (tmp_path / "file").touch()
    monkeypatch.setattr(compiling, "_in_package", lambda: tmp_path / "file")
    monkeypatch.setattr(compiling, "_chosen", lambda: None)
    monkeypatch.setattr(compiling, "_of_user", lambda: tmp_path / "user")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    compiling.cache_folder.cache_clear()
    yield tmp_path / "file"
    compiling.cache_folder.cache_clear()


def was_cached():
    kernel = compiling.kernel(doubled)
    assert kernel(21) == 42
    return bool(kernel.stats.cache_hits)


def test_a_read_only_package_keeps_its_code_in_the_users_cache(blocked, tmp_path):
    assert [was_cached(), was_cached()] == [False, True]
    assert list((tmp_path / "user").rglob("*.nbc"))


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
def test_damaged_code_is_compiled_again(blocked, tmp_path, files):
    was_cached()
    for path in tmp_path.rglob(files):
        path.write_bytes(path.read_bytes()[:40])
    assert [was_cached(), was_cached()] == [False, True]


def test_with_no_home_a_temporary_folder_serves_while_it_is_private(blocked, monkeypatch):
    monkeypatch.setattr(compiling, "_of_user", lambda: blocked)
    assert [was_cached(), was_cached()] == [False, True]
    compiling.cache_folder().parent.chmod(0o777)
    compiling.cache_folder.cache_clear()
    assert [was_cached(), was_cached()] == [False, False]


def test_the_light_modules_load_no_compiler():
    light = ("levels", "position", "choice", "chances", "verdicts", "first_puzzles")
    imports = "import sys, " + ", ".join(f"lettrine.engine.{name}" for name in light)
    script = f"{imports}; print(*{{'numba', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
