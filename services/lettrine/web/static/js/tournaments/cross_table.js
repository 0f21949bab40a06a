import { element } from "../dom/elements.js";
import { cell, table } from "../dom/table.js";
import { gamePath } from "../net/api.js";
import { nameplate } from "../panels/nameplate.js";
import { displayName } from "../text/players.js";
import { roundTitle } from "../text/tournaments.js";
import { formatSigned, t } from "../text/translate.js";

/** @import { Shown } from "../net/tournament_feed.js" */
/** @import { Cell } from "../net/tournaments.js" */

/**
 * A line a player and a column a round. An arena has no rounds, so its columns are each player's games.
 * @param {Shown} shown
 */
export function crossTable({ tournament, standings, own }) {
  const isArena = tournament.format === "arena";
  const names = new Map(standings.map((player) => [player.id, displayName(player)]));
  const lines = standings.map(
    ({ results }) => new Map(results.map((result, index) => [isArena ? index + 1 : result.round, result])),
  );
  const columns = [...new Set(lines.flatMap((line) => [...line.keys()]))].sort((a, b) => a - b);
  const rows = standings.map((player, index) =>
    element(
      "tr",
      { "data-key": player.id, "aria-current": `${player.id === own?.id}` },
      element("th", { scope: "row" }, nameplate(player, { prefix: `${player.rank}. ` })),
      ...columns.map((column) => {
        const result = lines[index].get(column);
        return cell(result ? resultCell(result, names, tournament.status === "finished") : "–");
      }),
    ),
  );
  const headings = columns.map((column) => (isArena ? `${column}` : roundTitle(column)));
  return table("cross-table", [t("Player"), ...headings], rows);
}

/**
 * @param {Cell} result
 * @param {Map<string, string>} names by id
 * @param {boolean} finished whether the tournament is
 */
function resultCell({ kind, margin, opponent, game }, names, finished) {
  const trend = !margin ? "" : margin > 0 ? "gain" : "loss";
  const figure = margin !== null ? formatSigned(margin) : finished ? t("not counted") : t("in play");
  const content = [
    element("b", { class: trend }, figure, kind === "forfeit" ? ` ${t("forfeit")}` : ""),
    " ",
    element("small", { class: "name" }, opponent ? (names.get(opponent) ?? "…") : t("bye")),
  ];
  return game ? element("a", { href: gamePath(game) }, ...content) : element("span", {}, ...content);
}
