import pytest

from lettrine.runtime.settings import Settings, SettingsError


@pytest.mark.parametrize("address", ["proxy", "http://proxy:80", "proxy:0", "proxy:99999", ":80"])
def test_a_proxy_address_that_could_never_answer_is_refused(address):
    with pytest.raises(SettingsError, match="LETTRINE_PROXY_ADDRESS is wrong"):
        Settings.from_environment({"LETTRINE_PROXY_ADDRESS": address})


@pytest.mark.parametrize("between", [" ", ",", ", ", "\n"])
def test_several_buses_are_told_apart_even_if_a_password_has_a_comma(between):
    urls = ["redis://:a,b@one", "rediss://two:6380/1?ssl_ca_certs=ca", "unix:///three"]
    assert Settings.from_environment({"LETTRINE_BUS_URL": between.join(urls)}).bus_urls == urls


@pytest.mark.parametrize(
    "urls",
    [
        "redis://one http://two",
        "redis://one,redis://one",
        "redis://one:1/0,two:2",
        "redis://:p@one/0;redis://two/0",
        "redis://one,two",
    ],
)
def test_a_wrong_list_of_buses_is_refused_by_name(urls):
    with pytest.raises(SettingsError, match="LETTRINE_BUS_URL is wrong"):
        Settings.from_environment({"LETTRINE_BUS_URL": urls})
