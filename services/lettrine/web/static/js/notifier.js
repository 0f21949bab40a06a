// The service worker behind notifications. No page is in its scope, and it handles no request.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, tag, language, url } = event.data.json();
  const icon = "../icons/lettrine-192.png";
  // A message replaces its game's last one, and must be heard all the same.
  const options = { body, tag, lang: language, icon, renotify: true, data: url };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  // A page of an earlier release puts the address in the tag.
  event.waitUntil(openGame(event.notification.data ?? event.notification.tag));
});

/** @param {string} path */
async function openGame(path) {
  /** @type {{ url: string, focus: () => Promise<unknown> }[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}
