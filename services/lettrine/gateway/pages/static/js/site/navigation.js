import { byId } from "../dom/elements.js";
import { api, playerPath } from "../net/api.js";
import { persistently } from "../net/retry.js";
import { isolated } from "../text/translate.js";

/** @import { Me } from "../net/api.js" */

/**
 * Wait for what a page cannot do without, under the banner if the server is not answering.
 * @template Answer
 * @param {() => Promise<Answer>} request
 */
export async function load(request) {
  try {
    return await persistently(request, () => byId("offline").removeAttribute("hidden"));
  } finally {
    byId("offline").hidden = true;
  }
}

/**
 * Find out who is here, and show it in the masthead.
 * @returns {Promise<Me | null>}
 */
export async function identify() {
  const me = await load(api.me);
  const link = byId("me", HTMLAnchorElement);
  if (me?.account) {
    link.href = playerPath(me.id);
    byId("me-name").textContent = isolated(me.name);
  }
  link.dataset.known = "";
  for (const each of link.parentElement?.querySelectorAll("a") ?? []) {
    if (each.pathname === location.pathname) each.setAttribute("aria-current", "page");
  }
  return me;
}
