// The service worker behind notifications, which phones show only through one. It handles no request.

const worker = /** @type {any} */ (self);

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.tag));
});

/** @param {string} path */
async function openGame(path) {
  /** @type {{ url: string, focus: () => Promise<unknown> }[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === path);
  await (open ? open.focus() : worker.clients.openWindow(path));
}
