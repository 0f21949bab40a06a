import { byId, element } from "./elements.js";

const KEPT = 5;

/**
 * Have screen readers speak. Each text is a new node, so that the same one can be said twice.
 * @param {string} text
 * @param {string} [region] a live region's id
 */
export function announce(text, region = "announcements") {
  const log = byId(region);
  log.append(element("p", {}, text));
  if (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** What was spoken stays in the page, where the next player to hold the device could read it. */
export function forgetAnnouncements() {
  byId("announcements").replaceChildren();
}
