// The figures above the board, and the last round's result, which stays while the next is played.

import { byId, element } from "../dom/elements.js";
import { writeMove } from "../panels/history.js";
import { formatTime } from "../text/clocks.js";
import { formatPercent } from "../text/room_terms.js";
import { describeOwnScore, describePlayerCount, formatRank, roundName } from "../text/rounds.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showScoreboard(room) {
  byId("round").textContent = roundName(Math.max(room.rack ? room.round : room.rounds_closed, 1));
  byId("round-detail").textContent = room.rack ? t("Bag: {n}", { n: room.bag }) : "";
  [byId("standing").textContent, byId("standing-detail").textContent] = standingOf(room);
  showLastResult(room);
}

/**
 * @param {Room} room
 * @returns {[string, string]}
 */
function standingOf(room) {
  const last = room.results.at(-1);
  if (room.topping) return [formatTime(room.topping_ms ?? 0), t("total time")];
  if (!room.joined) return [t("Tops: {total}", { total: room.top_total }), describePlayerCount(room.players)];
  const total = t("Total: {total}", { total: last?.mine?.total ?? 0 });
  if (!last?.mine) return [total, room.players > 1 ? describePlayerCount(room.players) : ""];
  const { negative, percent, rank } = last.mine;
  const ranking = last.players > 1 ? [formatRank(rank, last.players)] : [];
  return [total, [formatSigned(negative), formatPercent(percent), ...ranking].join(" · ")];
}

/** @param {Room} room */
function showLastResult({ results, language }) {
  const last = results.at(-1);
  const button = byId("last-result", HTMLButtonElement);
  button.disabled = !last;
  if (!last) return button.replaceChildren(element("small", {}, t("Each round’s top will be shown here.")));
  const { top, mine, round } = last;
  /** @type {(label: string, ...value: (Node | string)[]) => HTMLElement} */
  const half = (label, ...value) =>
    element("span", {}, element("small", {}, label), " ", element("span", {}, ...value));
  const score = (/** @type {number} */ n) => element("b", { class: "points" }, `${n}`);
  button.dataset.outcome = !mine ? "" : mine.score >= top.score ? "top" : mine.score ? "" : "zero";
  button.replaceChildren(
    half(
      t("Top of round {n}", { n: round }),
      ...writeMove(top.square, top.word, language),
      " ",
      score(top.score),
    ),
    " ",
    mine
      ? half(t("Your score"), score(mine.score), ` (${describeOwnScore(last)})`)
      : half(t("Found by"), `${last.topped}/${last.players}`),
  );
}
