"""Notifications, from the offer to the click, with the real service worker and the server's real messages.

Chromium can use no push service but Google's, and a headless one has no desktop. So three things are
simulated. `PushManager` hands out a subscription of our own push service. What that service decrypts
is given to the worker through the DevTools protocol. The click is an event that the test dispatches in
the worker, which may therefore open and focus no window: the test notes what it asks for.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import violations
from tests.browser.visitor import PHONE, sentence
from tests.support.accounts import PASSWORD, account
from tests.support.api import started, turn
from tests.support.push_service import PushService
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.whole_browser

SUBSCRIBE_TO = """subscription => {
    const held = {
        endpoint: subscription.endpoint,
        toJSON: () => subscription,
        unsubscribe: async () => localStorage.removeItem("vapid"),
    };
    PushManager.prototype.getSubscription = async () => (localStorage.getItem("vapid") ? held : null);
    PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
        localStorage.setItem("vapid", applicationServerKey);
        return held;
    };
}"""
# Chromium can forget a notification if the list is read while it is being shown, so the test waits for that.
NOTE_SHOWING = """() => {
    const { prototype } = ServiceWorkerRegistration, show = prototype.showNotification;
    self.hasShown = new Promise(resolve => {
        prototype.showNotification = function (...given) { return show.apply(this, given).then(resolve); };
    });
}"""
READ_NOTIFICATIONS = """async () => (await registration.getNotifications())
    .map(({ title, body }) => [title, body])"""
CLICK = """() => new Promise(async resolve => {
    clients.openWindow = async address => resolve(["open", address]);
    WindowClient.prototype.focus = async function () { resolve(["focus", new URL(this.url).pathname]); };
    const [notification] = await registration.getNotifications();
    const click = new NotificationEvent("notificationclick", { notification });
    dispatchEvent(Object.assign(click, { waitUntil() {} }));
})"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def server(service, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), **service.variables) as running:
        yield running


@pytest.fixture
def allowing(visit, server):
    """Open a browser that allows notifications. They need a secure context, as the loopback's address is."""

    def open_browser(player, subscription):
        visitor = visit(player, server.url, permissions=["notifications"])
        visitor.page.add_init_script(f"({SUBSCRIBE_TO})({json.dumps(subscription)})")
        return visitor

    return open_browser


def worker_of(visitor):
    context = visitor.page.context
    return context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")


def deliver(visitor, origin, message):
    devtools, known = visitor.page.context.new_cdp_session(visitor.page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: known.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    # Playwright hands over events only during a call.
    wait_for(lambda: visitor.page.title() and known, "the worker's registration")
    (id,) = {each["registrationId"] for each in known if each["scopeURL"].startswith(origin)}
    devtools.send(
        "ServiceWorker.deliverPushMessage",
        {"origin": origin, "registrationId": id, "data": json.dumps(message)},
    )


def test_after_a_turn_the_offer_leads_to_a_push_whose_click_opens_the_game(allowing, server, service):
    game, (player, bo) = started(server)
    mailbox = service.mailbox()
    ada = allowing(player, mailbox.subscription).open(game)
    expect(ada.page.locator("#notify-me")).to_be_hidden()
    ada.skip()
    ada.press("#notify-me")
    assert violations(ada) == []
    ada.press("#allow-notifications")
    expect(ada.dialog).to_contain_text("will notify you, even when Lettrine is closed")
    assert ada.page.evaluate("localStorage.vapid") == player.get("/push-key").json()["key"]
    ada.press("#notify-done")
    expect(ada.page.locator("#notify-me")).to_be_hidden()

    ada.page.goto("/rules")
    assert ada.page.evaluate("navigator.serviceWorker.controller") is None
    bo.take(game, turn("skip", 1))
    message, worker = mailbox.wait_for(type="turn"), worker_of(ada)
    worker.evaluate(NOTE_SHOWING)
    deliver(ada, server.url, message)
    worker.evaluate("hasShown")
    shown = worker.evaluate(READ_NOTIFICATIONS)
    assert shown == [["Your turn", f"Your game with {bo.name} is waiting for you."]]
    assert worker.evaluate(CLICK) == ["open", f"/games/{game}"]
    wait_for(lambda: not worker.evaluate(READ_NOTIFICATIONS), "the notification to close")

    # The server sends nothing about a game that is open, so its page does.
    ada.page.add_init_script("document.hasFocus = () => false")
    ada.open(game).skip()
    expect(ada.history).to_have_count(3)
    ada.page.evaluate(NOTE_SHOWING)
    bo.take(game, turn("skip", 3))
    ada.page.evaluate("hasShown")
    ((title, body),) = worker.evaluate(READ_NOTIFICATIONS)
    assert title == "Your turn"
    assert sentence(f"{bo.name} skipped a turn.").search(body)
    assert worker.evaluate(CLICK) == ["focus", f"/games/{game}"]


def test_a_device_subscribes_again_after_a_sign_in_and_in_its_new_language(allowing, server, service):
    first, second = account(server), account(server)
    reader = allowing(first, service.mailbox().subscription)
    reader.page.goto("/settings")
    reader.page.check("#notification")
    expect(reader.page.locator("#notification-news")).to_contain_text("will notify you")
    reader.press(reader.page.get_by_role("link", name="Français"))
    wait_for(lambda: first.get("/me/subscription").json()["language"] == "fr", "the new language")

    def notified(player):
        return any(device["notifications"] for device in player.get("/me/devices").json()["devices"])

    reader.page.goto("/sign-in#seat")
    reader.page.fill("#name", second.name)
    reader.page.fill("[name=password]", PASSWORD)
    reader.press("#sign-in")
    wait_for(lambda: notified(second), "the second player's subscription")
    assert not notified(first)
    reader.page.goto("/settings")
    expect(reader.page.locator("#notification-news")).to_contain_text("vous préviendra")
    reader.page.uncheck("#notification")
    wait_for(lambda: not notified(second), "the end of the subscription")


def test_where_push_cannot_work_the_page_says_why_and_points_to_the_badge(visit, allowing, server, service):
    game, (_, player) = started(server)
    on_lan = visit(player, **PHONE).open(game)
    on_lan.press("#notify-me")
    expect(on_lan.dialog).to_contain_text("does not start with https. The number of games that wait for you")
    on_lan.press("#notify-done")
    expect(on_lan.page.locator("#notify-me")).to_be_hidden()
    expect(on_lan.open(game).page.locator("#play")).to_be_visible()

    unknown = service.mailbox().subscription | {"endpoint": "https://push.invalid/1"}
    refused = allowing(player, unknown)
    refused.expected_errors.append("status of 400")
    refused.page.goto("/settings")
    refused.page.check("#notification")
    news = refused.page.locator("#notification-news")
    expect(news).to_contain_text("notification service, push.invalid")

    for browser, words in (
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "Your browser blocks"),
        ("delete window.Notification; navigator.standalone = false", "Add to Home Screen"),
    ):
        refused.page.add_init_script(browser)
        refused.page.reload()
        expect(news).to_contain_text(words)
        expect(refused.page.locator("#notification")).not_to_be_checked()
