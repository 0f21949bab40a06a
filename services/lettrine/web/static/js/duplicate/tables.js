// The two tables of a room, which are also what it prints: the standings and the sheet.

import { element } from "../dom/elements.js";
import { cell, table } from "../dom/table.js";
import { writeMove } from "../panels/history.js";
import { nameplate } from "../panels/nameplate.js";
import { formatPercent } from "../text/room_terms.js";
import { formatDraw, roundName } from "../text/rounds.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Room, Standing } from "./room.js" */

/**
 * @param {Standing[]} players
 * @param {string} [me]
 */
export function standingsTable(players, me) {
  const rows = players.map((player) =>
    element(
      "tr",
      { "aria-current": `${player.id === me}` },
      cell(`${player.rank}`),
      element("th", { scope: "row" }, nameplate(player)),
      cell(element("b", {}, `${player.total}`)),
      cell(formatSigned(player.negative)),
      cell(formatPercent(player.percent)),
    ),
  );
  return table("standings", [t("Rank"), t("Player"), t("Total"), t("Negative"), "%"], rows);
}

/**
 * @param {Room} room
 * @param {(round: number) => void} onChoice
 */
export function sheetTable({ results, language, top_total }, onChoice) {
  const played = results.some(({ mine }) => mine);
  const rows = results.map((result) => {
    const { round, top, mine } = result;
    const own = element(
      "span",
      { class: mine && mine.score >= top.score ? "gain" : "" },
      `${mine?.score ?? 0}`,
    );
    const row = element(
      "tr",
      { "data-round": `${round}` },
      element(
        "th",
        { scope: "row" },
        element("button", { type: "button", "aria-label": roundName(round) }, `${round}`),
      ),
      element("td", { translate: "no" }, formatDraw(result)),
      cell(...writeMove(top.square, top.word, language)),
      cell(element("b", {}, `${top.score}`)),
      ...(played ? [cell(own, mine?.solo ? ` +${mine.solo}` : "")] : []),
    );
    row.onclick = () => onChoice(round);
    return row;
  });
  const made = table(
    "rounds",
    [t("No."), t("Rack"), t("Top"), t("Pts"), ...(played ? [t("You")] : [])],
    rows,
  );
  const totals = [top_total, ...(played ? [results.at(-1)?.mine?.total ?? 0] : [])];
  const label = element("th", { scope: "row", colspan: "3" }, t("Total"));
  made.append(element("tfoot", {}, element("tr", {}, label, ...totals.map((total) => cell(`${total}`)))));
  return made;
}
