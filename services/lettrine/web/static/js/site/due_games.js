// The games that wait for the reader: their number, and the way to the next of them.

import { markTitle } from "../dom/title.js";
import { gamePath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { t, tn } from "../text/translate.js";

/** @import { View } from "../model/events.js" */

/**
 * Keep the page's `.next-game` links, the tab's title and the app's icon up to date.
 * @param {string} [here] the page's own game, which only the app's icon counts
 */
export function followDueGames(here) {
  channel.onChange(() => {
    if (!channel.loaded) return;
    const due = dueGames();
    // Starting after this game, the links go through them all, even if the reader plays none.
    const at = due.findIndex(({ id }) => id === here);
    const others = [...due.slice(at + 1), ...due.slice(0, Math.max(at, 0))];
    for (const link of document.querySelectorAll("a.next-game")) showLink(link, others);
    markTitle("count", others.length ? `(${others.length})` : "");
    badgeApp(due.length);
  });
}

/** @returns {View[]} the one that has waited longest first */
export function dueGames() {
  return [...channel.games.values()].filter((game) => channel.isDue(game)).sort((a, b) => a.at - b.at);
}

/** @param {number} count */
export function describeDue(count) {
  return tn("{n} game is waiting for you", "{n} games are waiting for you", count);
}

/** @param {number} count none clears the badge */
export function badgeApp(count) {
  // A browser refuses it to a site that is not installed, or that may not notify.
  navigator.setAppBadge?.(count).catch(() => {});
}

/**
 * @param {Element} link
 * @param {View[]} games
 */
function showLink(link, games) {
  link.toggleAttribute("hidden", !games.length);
  if (!games.length) return;
  link.setAttribute("href", gamePath(games[0].id));
  const count = link.querySelector("b");
  if (!count) return;
  count.textContent = `${games.length}`;
  const label = `${t("Next game")} · ${describeDue(games.length)}`;
  for (const name of ["aria-label", "title"]) link.setAttribute(name, label);
}
