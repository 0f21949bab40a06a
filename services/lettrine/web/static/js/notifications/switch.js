// Turning notifications on and off, and saying what this device can do of them.

import { byId } from "../dom/elements.js";
import { Refusal } from "../net/api.js";
import { prefer } from "../storage/preferences.js";
import { explain } from "../text/refusals.js";
import { t } from "../text/translate.js";
import { canNotify, subscribe, unsubscribe, wantsNotifications } from "./push.js";

/** Counts the showings, so that a slow subscription does not speak after a later choice. */
let showings = 0;

export function enableNotificationSwitch() {
  const box = byId("notification", HTMLInputElement);
  box.onchange = async () => {
    if (box.checked) await askPermission();
    else {
      prefer("notification", "false");
      unsubscribe();
    }
    showNotificationSwitch();
  };
}

export async function showNotificationSwitch() {
  const [box, news, showing] = [
    byId("notification", HTMLInputElement),
    byId("notification-news"),
    ++showings,
  ];
  box.checked = wantsNotifications();
  box.disabled = !canNotify();
  news.textContent = box.checked ? t("One moment…") : "";
  const text = box.checked ? await subscribeAndDescribe() : describeObstacle();
  if (showing === showings) news.textContent = text ?? t("It comes even when Lettrine is closed.");
}

/** Call it straight from a press: a browser ignores a request that nobody has asked for. */
export async function askPermission() {
  prefer("notification", `${(await Notification.requestPermission()) === "granted"}`);
}

/** @returns {string | undefined} why this device can show no notification, and what it has instead */
export function describeObstacle() {
  const obstacle = findObstacle();
  return obstacle && `${obstacle} ${describeBadge()}`;
}

/** @returns {Promise<string>} what the player can now expect */
export async function subscribeAndDescribe() {
  try {
    await subscribe();
  } catch (error) {
    // A visitor who has yet to play is subscribed as soon as they do.
    if (!(error instanceof Refusal && error.code === "unauthenticated")) {
      const cause =
        error instanceof Refusal
          ? explain(error)
          : t("This browser’s notification service is off, or out of reach.");
      return `${cause} ${t("For now, you are notified only while the game’s page is open.")} ${describeBadge()}`;
    }
  }
  return t("This device will notify you, even when Lettrine is closed.");
}

function findObstacle() {
  if (!isSecureContext)
    return t("Notifications cannot work here, because this site’s address does not start with https.");
  if (!canNotify()) {
    // Only Apple's browsers have this property. It is true in an app of the home screen.
    return "standalone" in navigator && !navigator.standalone
      ? t(
          "On an iPhone or iPad, first install Lettrine: press Share, then “Add to Home Screen”, and open it from there.",
        )
      : t("This browser cannot show notifications.");
  }
  return Notification.permission === "denied"
    ? t("Your browser blocks this site’s notifications. You can allow them in its settings.")
    : undefined;
}

function describeBadge() {
  return t("The number of games that wait for you shows at the top of the page, and in its tab.");
}
