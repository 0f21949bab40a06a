import { byId } from "../dom/elements.js";
import { enableMenu } from "../dom/menu.js";
import { api, playerPath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { load } from "../net/retry.js";
import { keepSubscribed } from "../notifications/push.js";
import { bidiIsolate } from "../text/translate.js";
import { badgeApp, followDueGames } from "./due_games.js";
import { noticeOffers } from "./offers.js";
import { forgetOldReturnAddress } from "./returning.js";
import { showSiteNotice } from "./site_notice.js";

/** @import { Me } from "../net/api.js" */

/**
 * Find out who is here, show it in the masthead, and listen for their invitations and turns.
 * @param {{ notice?: boolean }} [options] a page that deals with what the site's notice says has none
 * @returns {Promise<Me | null>}
 */
export async function identify({ notice = true } = {}) {
  enableMenu();
  forgetOldReturnAddress();
  const me = await load(api.me);
  noticeOffers();
  followDueGames();
  if (me) keepSubscribed();
  else badgeApp(0);
  if (notice) showSiteNotice(me);
  for (const link of document.querySelectorAll("[data-for-operators]"))
    link.toggleAttribute("hidden", !me?.operator);
  channel.open(me);
  const link = byId("me", HTMLAnchorElement);
  if (me?.account) {
    link.href = playerPath(me.id);
    byId("me-name").textContent = bidiIsolate(me.name);
  }
  link.dataset.known = "";
  for (const each of link.closest("nav")?.querySelectorAll("a") ?? []) {
    if (each.pathname === location.pathname) each.setAttribute("aria-current", "page");
  }
  return me;
}
