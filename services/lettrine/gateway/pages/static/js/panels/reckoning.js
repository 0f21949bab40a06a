import { drawTile, lookOf } from "../board/tile.js";
import { element } from "../dom/elements.js";
import { nameOf, tellReason, tellState, tileName } from "../text/narration.js";
import { figure, signed, t } from "../text/translate.js";

/** @import { Game } from "../model/game.js" */

/**
 * Show how a finished game came out: each score, what the last racks changed, and the ranking.
 * @param {HTMLElement} root
 * @param {Game} game
 * @param {number | null} mine the reader's seat
 */
export function showReckoning(root, game, mine) {
  if (!game.ending) return;
  const { result, scores, adjustments, racks } = game.ending;
  const seats = [...scores.keys()].sort((a, b) => result.ranks[a] - result.ranks[b]);
  const titles = [t("Player"), t("In play"), t("Racks"), t("Total")];
  const rows = seats.map((seat) =>
    element(
      "tr",
      result.winners.includes(seat) ? { class: "winner" } : {},
      element(
        "th",
        { scope: "row" },
        element("span", { class: "name" }, `${result.ranks[seat]}. ${nameOf(game, seat)}`),
        game.players[seat].left ? element("small", {}, t("resigned")) : leftover(game, racks[seat]),
      ),
      element("td", {}, figure(scores[seat] - adjustments[seat])),
      element("td", {}, signed(adjustments[seat])),
      element("td", { class: "total" }, figure(scores[seat])),
    ),
  );
  const head = element("tr", {}, ...titles.map((title) => element("th", { scope: "col" }, title)));
  root.replaceChildren(
    element("p", { class: "verdict" }, tellState(game, mine)),
    element("p", { class: "hint" }, tellReason(result)),
    element("table", {}, element("thead", {}, head), element("tbody", {}, ...rows)),
  );
}

/**
 * @param {Game} game
 * @param {string} rack
 */
function leftover(game, rack) {
  if (!rack) return "";
  const tiles = [...rack].map((face) => drawTile(lookOf(face, game.setup.tiles.values)));
  const label = t("left with {tiles}", { tiles: [...rack].map(tileName).join(", ") });
  return element("span", { class: "tile-row", role: "img", "aria-label": label }, ...tiles);
}
