// Who is on, and what is being played.

import { announce } from "../dom/announce.js";
import { byId, element } from "../dom/elements.js";
import { asRefusal, gamePath } from "../net/api.js";
import { operator } from "../net/operator.js";
import { eventRow } from "../site/event_lists.js";
import { unfinishedRoomRow } from "../site/room_rows.js";
import { about, showRows, summarizeTerms } from "../site/rows.js";
import { displayName } from "../text/players.js";
import { explain } from "../text/refusals.js";
import { formatScore, t, tn } from "../text/translate.js";
import { askThenAct } from "./asking.js";
import { button, joined, showList } from "./parts.js";
import { playerRow } from "./players.js";

/** @import { View } from "../model/events.js" */

/** Each list stands alone: with one service down, the others' still show. */
export function showActivity() {
  const lists = { online: showOnline, games: showGames, rooms: showRooms, tournaments: showTournaments };
  return Promise.all(
    Object.entries(lists).map(([id, show]) =>
      show().catch((error) => showRows(byId(id), [], explain(asRefusal(error)))),
    ),
  );
}

function showOnline() {
  const page = async (/** @type {number} */ after) => {
    const { count, players, next } = await operator.online({ after, limit: 20 });
    byId("online-title").textContent = tn("{n} player is on", "{n} players are on", count);
    return { rows: players.map(playerRow), next };
  };
  return showList("online", page, t("Nobody is on."));
}

/** @returns {Promise<void>} */
function showGames() {
  const page = async (/** @type {number} */ after) => {
    const { games, next } = await operator.games({ after });
    return { rows: games.map(gameRow), next };
  };
  return showList("games", page, t("No game is under way."));
}

function showRooms() {
  const page = async (/** @type {number} */ after) => {
    const { rooms, next } = await operator.rooms({ after });
    return { rows: rooms.map(unfinishedRoomRow), next };
  };
  return showList("rooms", page, t("No game is under way."));
}

function showTournaments() {
  const page = async (/** @type {number} */ after) => {
    const { events, next } = await operator.tournaments({ after });
    return { rows: events.map(eventRow), next };
  };
  return showList("tournaments", page, t("Nothing is planned yet."));
}

/** @param {View} game */
function gameRow(game) {
  const names = game.players.map(displayName).join(" – ") || t("Nobody has joined");
  const scores = game.players.map(({ score }) => formatScore(score)).join(" – ");
  const detail = joined(
    game.status === "waiting" ? t("Not started") : scores,
    summarizeTerms(game, game.time_control),
  );
  return element(
    "div",
    { class: "row" },
    about([element("a", { class: "name", href: gamePath(game.id) }, names)], detail),
    button(t("End it"), () => end(game, names), { "aria-label": `${t("End it")}: ${names}` }),
  );
}

/**
 * @param {View} game
 * @param {string} names
 */
async function end(game, names) {
  const started = game.status !== "waiting";
  /** @type {[string, string][]} */
  const losers = game.players.map((player) => [player.id, displayName(player)]);
  /** @type {import("./asking.js").Question} */
  const question = {
    title: t("End the game now?"),
    consequence: `${names}. ${started ? t("It changes no rating, but a tournament counts its result. This cannot be undone.") : t("It has not started, so it is cancelled.")}`,
    action: t("End the game"),
    harsh: true,
    choice: started
      ? { label: t("Who loses"), options: [["", t("Whoever is behind")], ...losers] }
      : undefined,
  };
  if (
    !(await askThenAct(question, ({ choice, note }) => operator.endGame(game.id, choice || undefined, note)))
  )
    return;
  announce(t("It is done."));
  await showGames();
}
