// The lobby's lists: one's own games, and the public ones.

import { byId, element } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { about, nameplates, showRows, summarizeTerms, thumbnail } from "../site/rows.js";
import { formatScore, t, tn } from "../text/translate.js";

/** @import { View } from "../model/events.js" */

/**
 * List the games under way: first those that wait for the reader, then those in play, the latest first.
 * @param {View[]} known
 * @param {string} me
 * @param {HTMLElement[]} roomRows the reader's games of duplicate, which follow those that wait for them
 */
export function showMyGames(known, me, roomRows) {
  const rank = (/** @type {View} */ game) =>
    (actionNeeded(game, me) ? 0 : 2) + (game.status === "playing" ? 0 : 1);
  const games = known
    .filter(({ status }) => status === "waiting" || status === "playing")
    .sort((a, b) => rank(a) - rank(b) || b.at - a.at);
  const rows = games.map((game) => {
    const others = game.players.filter(({ id }) => id !== me);
    const own = game.players.filter(({ id }) => id === me);
    const action = actionNeeded(game, me);
    return gameRow(
      game,
      others.length ? nameplates(others) : [t("Free seat")],
      action ? element("span", { class: "pill" }, action) : "",
      game.status === "playing"
        ? formatScores([...own, ...others])
        : action
          ? ""
          : element("small", {}, t("Not started")),
    );
  });
  const due = games.filter((game) => actionNeeded(game, me));
  rows.splice(
    due.length,
    0,
    ...roomRows.map((row) => /** @type {HTMLAnchorElement} */ (row.cloneNode(true))),
  );
  showRows(byId("my-games"), rows, t("Your games and invitations will be listed here."));

  const text = tn("{n} game is waiting for you", "{n} games are waiting for you", due.length);
  const welcome = byId("welcome");
  const link = element("a", { href: due.length === 1 ? gamePath(due[0].id) : "#mine" }, text);
  if (!due.length || !link.isEqualNode(welcome.children[1])) welcome.children[1]?.remove();
  if (due.length && !welcome.children[1]) welcome.append(link);
  welcome.firstElementChild?.toggleAttribute("hidden", due.length > 0);
  document.title = due.length ? `(${due.length}) Lettrine` : "Lettrine";
}

/**
 * @param {HTMLElement[]} seekers rows for those who wait in a pool that has no button
 * @param {View[]} games
 */
export function showPublicGames(seekers, games) {
  const rows = games.map((game) => gameRow(game, nameplates(game.players), formatScores(game.players)));
  showRows(byId("watchable"), [...seekers, ...rows], t("There is no game to watch just now."));
}

/**
 * @param {View} game
 * @param {string} me
 * @returns {string} why the game waits for the reader, if it does
 */
function actionNeeded(game, me) {
  if (game.status === "playing")
    return game.seat !== null && game.seat === game.to_move ? t("Your turn") : "";
  if (!game.players.some(({ id, joined }) => id === me && !joined)) return "";
  if (game.origin === "tournament") return t("Join");
  return game.origin === "rematch" ? t("Rematch") : t("Invitation");
}

/** @param {{ score: number }[]} players */
function formatScores(players) {
  return players.map(({ score }) => formatScore(score)).join(" – ");
}

/**
 * @param {View} game
 * @param {(Node | string)[]} who
 * @param {(Node | string)[]} aside
 */
function gameRow(game, who, ...aside) {
  return element(
    "a",
    { class: "row", href: gamePath(game.id) },
    thumbnail(game.board),
    about(who, (game.tournament ? `${t("Tournament")} · ` : "") + summarizeTerms(game, game.time_control)),
    element("span", { class: "aside" }, ...aside),
  );
}
