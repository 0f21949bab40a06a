import { byId } from "../dom/elements.js";
import { api, playerPath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { load } from "../net/retry.js";
import { bidiIsolate } from "../text/translate.js";
import { noticeOffers } from "./offers.js";

/** @import { Me } from "../net/api.js" */

/**
 * Find out who is here, show it in the masthead, and listen for their invitations.
 * @returns {Promise<Me | null>}
 */
export async function identify() {
  closeMenuWhenLeft();
  const me = await load(api.me);
  noticeOffers();
  channel.open(me);
  const link = byId("me", HTMLAnchorElement);
  if (me?.account) {
    link.href = playerPath(me.id);
    byId("me-name").textContent = bidiIsolate(me.name);
  }
  link.dataset.known = "";
  for (const each of link.parentElement?.querySelectorAll("a") ?? []) {
    if (each.pathname === location.pathname) each.setAttribute("aria-current", "page");
  }
  return me;
}

function closeMenuWhenLeft() {
  const menu = byId("menu", HTMLDetailsElement);
  for (const type of ["pointerdown", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target instanceof Node && !menu.contains(target)) menu.open = false;
    });
  }
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  };
}
