import pytest

from lettrine.runtime.settings import Settings, SettingsError


def test_a_setting_is_read_from_its_file_unless_it_is_set(tmp_path):
    (tmp_path / "url").write_text("redis://:secret@store\n")
    named = {"LETTRINE_REDIS_URL_FILE": str(tmp_path / "url")}

    assert Settings.from_environment(named).redis_url == "redis://:secret@store"
    assert Settings.from_environment(named | {"LETTRINE_REDIS_URL": "redis://b"}).redis_url == "redis://b"


@pytest.mark.parametrize(("name", "cause"), [("missing", "cannot be read"), ("empty", "is empty")])
def test_a_file_that_gives_no_value_is_an_error_and_not_the_default(tmp_path, name, cause):
    (tmp_path / "empty").write_text("\n")

    with pytest.raises(SettingsError, match=f"LETTRINE_DATABASE_URL_FILE.*{cause}"):
        Settings.from_environment({"LETTRINE_DATABASE_URL_FILE": str(tmp_path / name)})
