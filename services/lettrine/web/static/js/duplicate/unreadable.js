import { byId } from "../dom/elements.js";

/**
 * Put an explanation in the place of a room's page.
 * @param {HTMLElement} page
 * @param {"missing" | "secret" | "unfinished"} reason
 */
export function showUnreadable(page, reason) {
  page.hidden = byId("offline").hidden = true;
  byId(reason).hidden = false;
}
