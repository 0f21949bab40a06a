import { byId } from "../dom/elements.js";
import { returnAfterSigningIn } from "../site/returning.js";

/**
 * Put an explanation in the place of a room's page.
 * @param {HTMLElement} page
 * @param {"missing" | "members-only" | "secret" | "unfinished"} reason
 */
export function showUnreadable(page, reason) {
  page.hidden = byId("offline").hidden = true;
  byId(reason).hidden = false;
  returnAfterSigningIn();
}
