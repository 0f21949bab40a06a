import { byId, element } from "./elements.js";

const KEPT = 5;

/**
 * Have screen readers speak. Each text is a new node, so that the same one can be said twice.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements");
  log.append(element("p", {}, text));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** What was spoken stays in the page, where the next player to hold the device could read it. */
export function forgetAnnouncements() {
  byId("announcements").replaceChildren();
}
