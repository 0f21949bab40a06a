// The lobby's lists: one's own games, and the public ones.

import { byId, element } from "../dom/elements.js";
import { gamePath } from "../net/api.js";
import { channel } from "../net/channel.js";
import { describeDue, dueGames } from "../site/due_games.js";
import { pastRow } from "../site/past_games.js";
import { about, nameplates, showRows, summarizeTerms, thumbnail } from "../site/rows.js";
import { formatScore, t } from "../text/translate.js";

/** @import { View } from "../model/events.js" */
/** @import { PastGame } from "../net/accounts.js" */

/** More would push the rest of the page out of a phone's reach. */
const FIRST_ROWS = 5;
const PAST_ROWS = 3;

let showsAll = false;

/**
 * List the reader's games: those that wait for them, the others under way, and the last that ended.
 * @param {HTMLElement[]} roomRows their games of duplicate, which follow those that wait for them
 * @param {PastGame[]} past as the archive had them when the page asked
 */
export function showMyGames(roomRows, past) {
  const { me } = channel;
  const known = [...channel.games.values()].sort((a, b) => b.at - a.at);
  const due = dueGames();
  const games = [
    ...due,
    ...["playing", "waiting"].flatMap((wanted) =>
      known.filter((game) => game.status === wanted && !due.includes(game)),
    ),
  ];
  const rows = games.map((game) => {
    const others = game.players.filter(({ id }) => id !== me);
    const own = game.players.filter(({ id }) => id === me);
    const action = due.includes(game) ? actionNeeded(game) : "";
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
  rows.splice(
    due.length,
    0,
    ...roomRows.map((row) => /** @type {HTMLAnchorElement} */ (row.cloneNode(true))),
  );
  showRows(byId("my-games"), showsAll ? rows : rows.slice(0, FIRST_ROWS), t("You have no game under way."));
  byId("due").textContent = due.length ? describeDue(due.length) : "";
  byId("all-my-games").hidden = showsAll || rows.length <= FIRST_ROWS;
  byId("all-my-games").onclick = () => {
    showsAll = true;
    showMyGames(roomRows, past);
    byId("my-games").querySelectorAll("a")[FIRST_ROWS].focus();
  };

  const justEnded = known
    .filter((game) => game.players.some(({ id }) => id === me) && !past.some(({ id }) => id === game.id))
    .map((game) => ({ ...game, ended_at: game.at }));
  const finished = [...justEnded, ...past].filter(({ result }) => result).slice(0, PAST_ROWS);
  showRows(
    byId("past"),
    finished.map((game) => pastRow(game, me)),
    "",
  );
  byId("finished").hidden = !finished.length;
  byId("mine").hidden = !rows.length && !finished.length;
}

/**
 * @param {HTMLElement[]} seekers rows for those who wait in a pool that has no button
 * @param {View[]} games
 */
export function showPublicGames(seekers, games) {
  const rows = games.map((game) => gameRow(game, nameplates(game.players), formatScores(game.players)));
  showRows(byId("watchable"), [...seekers, ...rows], t("There is no game to watch just now."));
}

/** @param {View} game that waits for the reader */
function actionNeeded(game) {
  if (game.status === "playing") return t("Your turn");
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
