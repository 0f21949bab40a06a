// This device's subscription to Web Push, by which its player is told of their turn with the page closed.

import { call, Refusal } from "../net/api.js";
import { prefer, preferred } from "../storage/preferences.js";
import { language } from "../text/translate.js";

/** The same address in every release, so that a browser keeps one worker. */
const NOTIFIER = "/static/latest/js/notifier.js";

/** @type {Promise<ServiceWorkerRegistration> | undefined} */
let started;

export function canNotify() {
  return "Notification" in window && "serviceWorker" in navigator;
}

export function wantsNotifications() {
  return preferred("notification") === "true" && canNotify() && Notification.permission === "granted";
}

/** The service worker, once it can be used. `serviceWorker.ready` would wait for one that controls the page. */
export function notifier() {
  started ??= navigator.serviceWorker.register(NOTIFIER).then(async (registration) => {
    const coming = registration.installing ?? registration.waiting;
    while (!registration.active && coming && coming.state !== "redundant")
      await new Promise((resolve) => coming.addEventListener("statechange", resolve, { once: true }));
    return registration;
  });
  return started;
}

/**
 * The server forgets a subscription at each sign-in, and writes in the language that it was last given.
 * What fails here is tried again by the next page, and explained in the settings.
 */
export function keepSubscribed() {
  if (wantsNotifications() && preferred("push-refused") !== "true") subscribe().catch(() => {});
}

/** Have the server know this browser's subscription. Two tabs take turns, or each could end the other's. */
export function subscribe() {
  return navigator.locks.request("push", async () => {
    const [worker, known] = await Promise.all([notifier(), call("/me/subscription")]);
    const { pushManager } = worker;
    let held = await pushManager.getSubscription();
    if (held && held.endpoint === known.endpoint && language === known.language) return;
    if (!held || held.endpoint !== known.endpoint) {
      // No visit updates a worker that has no page, and an earlier release's shows no push.
      const [{ key }] = await Promise.all([call("/push-key"), worker.update()]);
      // One that the server does not know may be dead, or made for another key.
      await held?.unsubscribe();
      held = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
    }
    try {
      await call("/me/subscription", { ...held.toJSON(), language }, "PUT");
      prefer("push-refused", "false");
    } catch (error) {
      if (error instanceof Refusal && error.about.push_host) prefer("push-refused", "true");
      throw error;
    }
  });
}

/** Either half is enough to stop the messages: a server drops a subscription that its browser has ended. */
export function unsubscribe() {
  return navigator.locks.request("push", () =>
    Promise.allSettled([
      call("/me/subscription", undefined, "DELETE"),
      notifier().then(async ({ pushManager }) => (await pushManager.getSubscription())?.unsubscribe()),
    ]),
  );
}
