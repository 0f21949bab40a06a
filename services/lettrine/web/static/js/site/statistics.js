// A profile's averages, best move and head-to-head.

import { byId, element } from "../dom/elements.js";
import { accounts } from "../net/accounts.js";
import { gamePath, playerPath } from "../net/api.js";
import { load } from "../net/retry.js";
import { nameplate } from "../panels/nameplate.js";
import { formatScore, formatSigned, language, t, tn } from "../text/translate.js";
import { showPagedRows } from "./paged_rows.js";
import { about } from "./rows.js";

/** @import { HeadToHead } from "../net/accounts.js" */

/** @param {string} player */
export async function showStatistics(player) {
  const { games, average_score, bingos_a_game, best_move } = await load(() => accounts.statistics(player));
  byId("statistics").hidden = !games;
  byId("average-score").textContent = formatScore(Math.round(average_score ?? 0));
  byId("bingos").textContent = (bingos_a_game ?? 0).toLocaleString(language, { maximumFractionDigits: 2 });
  byId("statistics-basis").textContent = tn(
    "Over {n} public game of two, played to its end",
    "Over {n} public games of two, played to their end",
    games,
  );
  if (!best_move) return;
  const { word, score, game } = best_move;
  const link = element(
    "a",
    { class: "link", href: `${gamePath(game)}/replay`, translate: "no" },
    word.toUpperCase(),
  );
  byId("best-move").replaceChildren(`${score} `, link);
}

/**
 * The record against the reader comes first.
 * @param {string} player
 * @param {string} [reader]
 */
export function showOpponents(player, reader) {
  const page = async (/** @type {number} */ after) => {
    const [{ opponents, next }, own] = await Promise.all([
      accounts.opponents(player, after),
      reader && reader !== player && !after ? accounts.headToHead(player, reader) : [],
    ]);
    const records = [...own, ...opponents.filter(({ id }) => id !== reader)];
    if (records.length) byId("opponents-card").hidden = false;
    return { rows: records.map((record) => opponentRow(record, reader)), next };
  };
  return showPagedRows("opponents", page, "");
}

/**
 * @param {HeadToHead} record
 * @param {string} [reader]
 */
function opponentRow(record, reader) {
  const { id, wins, draws, losses, spread } = record;
  const counts = [
    tn("{n} win", "{n} wins", wins),
    ...(draws ? [tn("{n} draw", "{n} draws", draws)] : []),
    tn("{n} loss", "{n} losses", losses),
  ];
  return element(
    "a",
    { class: "row", href: playerPath(id), "aria-current": `${id === reader}` },
    about([id === reader ? t("Against you") : nameplate(record)], counts.join(" · ")),
    element("small", { class: "aside" }, t("Spread {spread}", { spread: formatSigned(spread) })),
  );
}
