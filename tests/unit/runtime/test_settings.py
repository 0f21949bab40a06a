import pytest

from lettrine.runtime.settings import Settings, SettingsError


@pytest.mark.parametrize("address", ["proxy", "http://proxy:80", "proxy:0", "proxy:99999", ":80"])
def test_a_proxy_address_that_could_never_answer_is_refused(address):
    with pytest.raises(SettingsError, match="LETTRINE_PROXY_ADDRESS is wrong"):
        Settings.from_environment({"LETTRINE_PROXY_ADDRESS": address})
