"""Firefox and WebKit, through their own drivers. `make test-browsers` gives them a virtual screen."""

import os
import shutil

import pytest
from selenium import webdriver

from tests.other_browsers.window import Window


def find(*names):
    """Selenium is given every path, or it would go and download a browser."""
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.fail(f"No {names[0]} on PATH. Run these tests with `make test-browsers`.")


def firefox(folder, environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    service = webdriver.FirefoxService(find("geckodriver"), log_output=f"{folder}/log", env=environment)
    return webdriver.Firefox(options, service)


def webkit(folder, environment):
    service = webdriver.WebKitGTKService(find("WebKitWebDriver"), log_output=f"{folder}/log", env=environment)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param.__name__)
    # Keep off a desktop's own screen. With compositing disabled, WebKit's driver hangs now and then.
    unwanted = ("WAYLAND_DISPLAY", "WEBKIT_DISABLE_COMPOSITING_MODE")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    environment["GDK_BACKEND"] = "x11"
    with request.param(folder, environment) as running:
        print(running.capabilities["browserName"], running.capabilities["browserVersion"])
        yield running


@pytest.fixture
def window(driver, server, tmp_path):
    """A browser that knows nothing of the site. Its screenshots go to the test's temporary folder."""
    opened = Window(driver, server.url, tmp_path)
    opened.resize(1280, 900)
    opened.erase_storage()
    driver.delete_all_cookies()
    yield opened
    opened.photograph("end")
    assert opened.errors() == []
